//! Completing, counting, explaining and making sudokus and futoshikis.
