//! What dbt knows about a project that is about to leave: what is private, what one node needs, and what real dbt lacks.

mod needs;
mod profile;
mod real_dbt;
mod secrets;

pub use self::needs::{Unneeded, trim_properties};
pub use self::real_dbt::{Additions, Attachment, additions_for_real_dbt, profile_for_real_dbt};
pub use self::secrets::{Redaction, is_secret_variable, may_hold_secrets, redact};
