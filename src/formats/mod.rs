//! Bytes to boards and back.
