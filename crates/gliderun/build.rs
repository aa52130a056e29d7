//! Tells the kernel when it is built without optimisation, and whether AVX could ever be chosen.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimized, avx)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimized");
    }
    let has = |name: &str, part: &str| std::env::var(name).is_ok_and(|value| value.contains(part));
    let may_choose_avx = has("CARGO_FEATURE_STD", "1") || has("CARGO_CFG_TARGET_FEATURE", "avx2");
    if has("CARGO_CFG_TARGET_ARCH", "x86_64") && may_choose_avx {
        println!("cargo::rustc-cfg=avx");
    }
}
