//! The `Cargo.lock` of a robot crate that depends on the SDK alone.

/// The SDK's packages, in the versions that it was tested with. A test keeps it in step with the workspace's.
pub(crate) const SDK_PACKAGES: &str = include_str!("../../templates/lock.toml");

const HEADING: &str = "\n[[package]]\n";

/// The lock file of such a crate, exactly as Cargo would write it.
pub(crate) fn for_crate(name: &str, version: &str) -> String {
    let text = SDK_PACKAGES.replace('\r', "");
    let own = format!(
        "name = \"{name}\"\nversion = \"{version}\"\ndependencies = [\n \"grab-robot-api\",\n]\n"
    );
    let mut parts: Vec<&str> = text.split(HEADING).collect();
    // The first part is the file's head. The packages follow in the order of their names.
    let place = parts[1..].partition_point(|&package| package < own.as_str());
    parts.insert(place + 1, &own);
    parts.join(HEADING)
}
