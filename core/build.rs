fn main() {
    // `include_dir!` does not notice a rule file that is new.
    println!("cargo::rerun-if-changed=data/rules");
}
