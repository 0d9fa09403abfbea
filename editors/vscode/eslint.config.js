const js = require("@eslint/js");

// tsc finds undefined names, and knows Node's own.
module.exports = [js.configs.recommended, { languageOptions: { sourceType: "commonjs" }, rules: { "no-undef": "off" } }];
