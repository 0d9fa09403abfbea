//! What `pz test` was asked to do.

use std::time::Duration;

use crate::runtime::Settings;

#[derive(Clone)]
pub(crate) struct TestOptions {
    pub settings: Settings,
    pub timeout: Option<Duration>,
    /// Only tests whose name holds this are run.
    pub filter: Option<String>,
    pub only_list: bool,
    pub fail_fast: bool,
    pub bless: bool,
}
