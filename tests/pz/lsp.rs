use serde_json::{Value, json};

use crate::support::Folder;
use crate::support::lsp::{Client, at, between, brief, each};

fn editing<'a>(folder: &'a Folder, text: &str) -> Client<'a> {
    let mut client = Client::new(folder, &json!({}));
    client.open("main.pz", text);
    client
}

#[test]
fn positions_are_counted_as_the_client_asks() {
    let folder = Folder::new();
    for (offered, start) in
        [(json!(null), 13), (json!(["utf-8"]), 16), (json!(["odd", "utf-32"]), 12)]
    {
        let mut client =
            Client::new(&folder, &json!({ "general": { "positionEncodings": offered } }));
        client.open("a b.pz", "let n = 1\r\n\rprint 'é😀', oops");
        assert_eq!(client.problems("a b.pz"), [format!("unknown-name 2:{start}-{}", start + 4)]);
        let mut change = between((2, start), (2, 999));
        change["text"] = "n".into();
        let document = json!({ "uri": client.uri("a b.pz"), "version": 2 });
        client.notify(
            "textDocument/didChange",
            &json!({ "textDocument": document, "contentChanges": [change] }),
        );
        assert_eq!(client.problems("a b.pz"), [""; 0]);
    }
}

#[test]
fn an_import_is_read_from_the_editor_while_it_is_open_and_else_from_the_disk() {
    let folder = Folder::new().with("lib/helpers.pz", "fn f() { oops }");
    let mut client = editing(&folder, "import 'lib/helpers.pz'\nf()");
    assert_eq!(client.problems("main.pz"), ["unknown-name 0:7-23"]);
    assert_eq!(client.problems("lib/helpers.pz"), ["unknown-name 0:9-13"]);
    client.open("lib/helpers.pz", "fn f(n) { n }");
    assert_eq!(client.problems("main.pz"), ["bad-arguments 1:0-3"]);
    assert_eq!(client.problems("lib/helpers.pz"), [""; 0]);
    folder.write("lib/helpers.pz", "fn f() { 1 }");
    client.notify(
        "textDocument/didClose",
        &json!({ "textDocument": { "uri": client.uri("lib/helpers.pz") } }),
    );
    assert_eq!(client.problems("main.pz"), [""; 0]);
}

#[test]
fn a_mistake_in_a_board_is_at_its_cell_and_nothing_runs() {
    let folder = Folder::new();
    let text =
        "write('ran', '')\nload maze(\"\"\"\n  1--x\n  x?g-\n\"\"\")\nexpect error { maze('?') }";
    assert_eq!(editing(&folder, text).problems("main.pz"), ["bad-symbol 3:3-4"]);
    assert_eq!(folder.names_in(""), [""; 0]);
}

#[test]
fn did_you_mean_is_a_quick_fix() {
    let folder = Folder::new().with("lib/helpers.pz", "");
    for (text, range, new_text) in
        [("slied p1 up", "0:0-5", "slide"), ("import 'lib/helpres.pz'", "0:12-22", "helpers.pz")]
    {
        let mut client = editing(&folder, text);
        let actions = client.ask("codeAction", "main.pz", between((0, 0), (0, 9)));
        let edit = &actions[0]["edit"]["changes"][client.uri("main.pz")][0];
        assert_eq!((brief(&edit["range"]), &edit["newText"]), (range.into(), &json!(new_text)));
    }
}

#[test]
fn a_file_that_does_not_parse_still_gets_help() {
    let folder = Folder::new();
    let text = "# Adds them.\nfn add(first, second) {\n  print add(fi, \n\ntest \"sums\" { slide p1 up }\nlet n =";
    let mut client = editing(&folder, text);
    let completions = client.ask("completion", "main.pz", at(2, 14));
    assert!(each(&completions["items"], "label").as_array().unwrap().contains(&"first".into()));
    let signature = client.ask("signatureHelp", "main.pz", at(2, 16));
    assert_eq!(signature["signatures"][0]["label"], "add(first, second)");
    assert_eq!(signature["activeParameter"], 1);
    let hover = client.ask("hover", "main.pz", at(2, 9));
    assert_eq!(hover["contents"]["value"], "# Adds them.\nfn add(first, second)");
    let hover = client.ask("hover", "main.pz", at(4, 15));
    assert!(hover["contents"]["value"].as_str().unwrap().starts_with("slide [PLAYER] DIRECTION\n"));
    assert_eq!(brief(&client.ask("definition", "main.pz", at(2, 9))["range"]), "1:3-6");
    let symbols = client.ask("documentSymbol", "main.pz", json!({}));
    assert_eq!(each(&symbols, "name"), json!(["add", "sums", "n"]));
    assert_eq!(client.ask("formatting", "main.pz", json!({})), json!([]));
}

#[test]
fn each_word_of_a_statement_has_its_help() {
    let folder = Folder::new();
    let mut client = editing(&folder, "try { } catch { }\nexpect error { }");
    for (place, form) in [(at(0, 0), "try"), (at(0, 9), "try"), (at(1, 8), "expect")] {
        let hover = client.ask("hover", "main.pz", place);
        assert!(hover["contents"]["value"].as_str().unwrap().starts_with(form), "{hover}");
    }
}

fn renamed(client: &mut Client<'_>, mut place: Value, name: &str) -> Value {
    place["newName"] = name.into();
    let answer = client.ask("rename", "main.pz", place);
    let Some(changes) = answer["changes"].as_object() else { return answer["message"].clone() };
    let edits = changes.iter().flat_map(|(uri, edits)| {
        let file = uri.rsplit('/').next().unwrap();
        edits
            .as_array()
            .unwrap()
            .iter()
            .map(move |edit| format!("{file} {}", brief(&edit["range"])))
    });
    edits.collect()
}

#[test]
fn renaming_reaches_the_scripts_that_import_this_one_and_changes_no_meaning() {
    let folder = Folder::new()
        .with("tests/user.pz", "import '../main.pz'\nfor other in 1..2 { print \"{total}\" }")
        .with("stranger.pz", "import 'tests/user.pz'\nlet total = 1");
    let mut client = editing(&folder, "let total = 1\nfn f(total) { total }\ntotal += len([])");
    let all = json!(["main.pz 0:4-9", "main.pz 2:0-5", "user.pz 1:28-33"]);
    assert_eq!(renamed(&mut client, at(0, 5), "sum"), all);
    assert_eq!(client.ask("references", "main.pz", at(2, 0)).as_array().unwrap().len(), 3);
    assert_eq!(renamed(&mut client, at(1, 5), "n"), json!(["main.pz 1:5-10", "main.pz 1:14-19"]));
    for (place, name, reason) in [
        (at(0, 5), "other", "would clash"),
        (at(1, 3), "len", "would clash"),
        (at(0, 5), "p1", "reserved"),
        (at(0, 5), "a b", "not a valid name"),
        (at(2, 10), "size", "built in"),
    ] {
        assert!(renamed(&mut client, place, name).as_str().unwrap().contains(reason), "{name}");
    }
}

#[test]
fn renaming_a_parameter_renames_its_label_in_every_call() {
    let folder =
        Folder::new().with("user.pz", "import 'main.pz'\nprint f(n: 1), generate_maze(seed: 1)");
    let mut client = editing(&folder, "fn f(n = 2) { n }\nprint f(n: 3)");
    let all = json!(["main.pz 0:5-6", "main.pz 0:14-15", "main.pz 1:8-9", "user.pz 1:8-9"]);
    assert_eq!(renamed(&mut client, at(0, 5), "size"), all);
}

#[test]
fn no_semantic_token_spans_two_lines() {
    let folder = Folder::new();
    let tokens = editing(&folder, "show \"\"\"\r\n😀\r\n\"\"\" # c").ask(
        "semanticTokens/full",
        "main.pz",
        json!({}),
    );
    let expected =
        [[0, 0, 4, 1, 1], [0, 5, 3, 7, 0], [1, 0, 2, 7, 0], [1, 0, 3, 7, 0], [0, 4, 3, 8, 0]];
    assert_eq!(tokens["data"], json!(expected.concat()));
}

#[test]
fn an_inlay_tells_what_the_solver_finds() {
    let folder = Folder::new();
    let text = r#"let all = [
        maze("1--x\nxxg-"), maze("1-\n-g"), maze("1xg"), maze("1?g"),
        sudoku("1234341221434321"), sudoku("123434122.4.4.2."), sudoku("1234341221434..."),
        sudoku("................")]"#;
    let inlays = editing(&folder, text).ask("inlayHint", "main.pz", between((0, 0), (9, 0)));
    let expected = [
        "par 2, one way",
        "par 2, 2 ways",
        "unsolvable",
        "solved",
        "2 solutions",
        "one solution",
        "288 solutions",
    ];
    assert_eq!(each(&inlays, "label"), json!(expected));
    assert_eq!(inlays[0]["position"], at(1, 26)["position"]);
}

#[test]
fn the_solver_holds_up_no_other_answer_and_can_be_cancelled() {
    let folder = Folder::new();
    let board = |spaces| format!("print sudoku('{}{}')\n", ".".repeat(81), " ".repeat(spaces));
    let mut client = editing(&folder, &(0..1000).map(board).collect::<String>());
    let mut params = between((0, 0), (1000, 0));
    params["textDocument"] = json!({ "uri": client.uri("main.pz") });
    client.send(&json!({ "id": "slow", "method": "textDocument/inlayHint", "params": params }));
    assert_eq!(brief(&client.ask("hover", "main.pz", at(0, 0))["range"]), "0:0-5");
    client.notify("$/cancelRequest", &json!({ "id": "slow" }));
    let response = client.next_response();
    assert_eq!((&response["id"], &response["error"]["code"]), (&json!("slow"), &json!(-32800)));
}

#[test]
fn no_message_ends_a_session_before_its_time() {
    let folder = Folder::new();
    let mut client = Client::uninitialized(&folder);
    assert_eq!(client.request("shutdown", &Value::Null)["error"]["code"], -32002);
    client.request("initialize", &json!(7));
    client.open("main.pz", "import '/dev/stdin'\nprint 1");
    client.write(b"noise\r\nContent-Length: many\r\n\r\n\xff");
    for (body, code) in [
        ("{".into(), -32700),
        ("[".repeat(100_000), -32700),
        ("[]".into(), -32600),
        (r#"{"id": 1}"#.into(), -32600),
        (r#"{"id": 1, "method": "initialize"}"#.into(), -32600),
        (r#"{"id": 1, "method": "$/other"}"#.into(), -32601),
        (r#"{"id": 1, "method": "textDocument/hover", "params": []}"#.into(), -32602),
    ] {
        client.send::<String>(&body);
        assert_eq!(client.next_response()["error"]["code"], code, "{body:.50}");
    }
    client.send(&r#"{"id": 5, "result": null}"#);
    client.notify(
        "textDocument/didChange",
        &json!({ "textDocument": { "uri": client.uri("main.pz") } }),
    );
    assert_eq!(client.ask("hover", "main.pz", json!({ "position": -1 }))["code"], -32602);
    assert_eq!(client.ask("hover", "main.pz", at(u32::MAX, u32::MAX)), Value::Null);
    assert_eq!(client.ask("hover", "closed.pz", at(0, 0)), Value::Null);
    assert_eq!(client.problems("main.pz"), ["cannot-read 0:7-19"]);
    assert_eq!(client.request("shutdown", &Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(client.ask("hover", "main.pz", at(0, 0))["code"], -32600);
    assert_eq!(client.exit(), Some(0));
    assert_eq!(Client::new(&folder, &json!({})).exit(), Some(1));
}

#[cfg(unix)]
#[test]
fn a_dead_link_hides_no_importer_and_an_unreadable_script_stops_a_rename() {
    let folder = Folder::new().with("tests/user.pz", "import '../main.pz'\nprint total");
    std::os::unix::fs::symlink("nowhere.pz", folder.path("dead.pz")).unwrap();
    let mut client = editing(&folder, "let total = 1");
    assert_eq!(renamed(&mut client, at(0, 5), "n"), json!(["main.pz 0:4-9", "user.pz 1:6-11"]));
    folder.write("tests/old.pz", b"import '../main.pz'\nprint total # caf\xe9");
    assert!(renamed(&mut client, at(0, 5), "n").as_str().unwrap().contains("old.pz"));
}

#[test]
fn formatting_never_brings_back_stale_text() {
    let folder = Folder::new();
    let mut client = editing(&folder, "print  '😀'");
    let uri = client.uri("main.pz");
    let change = |client: &mut Client<'_>, changes: &str| {
        let params =
            format!(r#"{{"textDocument": {{"uri": "{uri}"}}, "contentChanges": {changes}}}"#);
        client.send(&format!(r#"{{"method": "textDocument/didChange", "params": {params}}}"#));
        client.ask("formatting", "main.pz", json!({}))
    };
    let second_half = &between((0, 9), (0, 10))["range"];
    let edits =
        change(&mut client, &format!(r#"[{{"range": {second_half}, "text": "\ude01',2,'"}}]"#));
    assert_eq!(each(&edits, "newText"), json!(["print '", "', 2, ''\n"]));
    assert_eq!(brief(&edits[1]["range"]), "0:10-16");
    assert_eq!(change(&mut client, "7")["code"], -32803);
    assert_eq!(change(&mut client, r#"[{"text": "print  1"}]"#)[0]["newText"], "print 1\n");
}
