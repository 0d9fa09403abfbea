//! The files that each release saved. Every later release must open them, so never change a fixture.

mod v0_1;
mod v0_2;
mod v0_3;
