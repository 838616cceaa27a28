//! Gives the Windows program its icon, version and manifest.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=packaging/shoebox.ico");
    println!("cargo::rerun-if-changed=packaging/shoebox.manifest");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }

    winresource::WindowsResource::new()
        .set_icon("packaging/shoebox.ico")
        .set_manifest_file("packaging/shoebox.manifest")
        .set("ProductName", "Shoebox")
        .set("FileDescription", "Shoebox")
        .compile()
}
