//! The interpreter that packages must fit, and the names of wheel files.

use pep440_rs::Version;

use super::distribution::Info;
use super::requirement::normalize;

pub struct Target {
    pub python: Version,
    minor: u64,
    abi_version: String,
}

/// The parts of `name-version[-build]-python-abi-platform.whl`.
pub struct WheelName<'a> {
    pub name: String,
    pub version: Version,
    python: &'a str,
    abi: &'a str,
    platform: &'a str,
}

impl<'a> WheelName<'a> {
    pub fn parse(file_name: &'a str) -> Option<Self> {
        match file_name.strip_suffix(".whl")?.split('-').collect::<Vec<_>>()[..] {
            [name, version, python, abi, platform] | [name, version, _, python, abi, platform] => {
                Some(Self { name: normalize(name), version: version.parse().ok()?, python, abi, platform })
            }
            _ => None,
        }
    }

    pub fn is_pure(&self) -> bool {
        self.platform == "any"
    }
}

impl Target {
    pub fn new(info: &Info) -> Self {
        let minor = info.python.release().get(1).copied().unwrap_or(0);
        Self { python: info.python.clone(), minor, abi_version: info.abi_version.clone() }
    }

    pub fn site_packages(&self) -> String {
        format!("/lib/python3.{}/site-packages", self.minor)
    }

    pub fn platform(&self) -> String {
        format!("pyemscripten_{}_wasm32", self.abi_version)
    }

    pub fn runs(&self, wheel: &WheelName) -> bool {
        let platforms = ["any".into(), self.platform(), format!("pyodide_{}_wasm32", self.abi_version)];
        let cpython = format!("cp3{}", self.minor);
        let not_newer = |minor: &str| minor.is_empty() || minor.parse().is_ok_and(|minor: u64| minor <= self.minor);
        let fits = |python: &str, abi: &str| match abi {
            "none" => python == cpython || python.strip_prefix("py3").is_some_and(not_newer),
            "abi3" => python.strip_prefix("cp3").is_some_and(not_newer),
            _ => python == cpython && abi == cpython,
        };
        wheel.platform.split('.').any(|platform| platforms.iter().any(|ours| ours == platform))
            && wheel.python.split('.').any(|python| wheel.abi.split('.').any(|abi| fits(python, abi)))
    }

    /// The value of an environment marker's variable.
    pub fn variable(&self, name: &str) -> Option<String> {
        Some(match name.replace('.', "_").as_str() {
            "python_version" => format!("3.{}", self.minor),
            "python_full_version" | "implementation_version" => self.python.to_string(),
            "implementation_name" => "cpython".into(),
            "platform_python_implementation" | "python_implementation" => "CPython".into(),
            "os_name" => "posix".into(),
            "sys_platform" => "emscripten".into(),
            "platform_system" => "Emscripten".into(),
            "platform_machine" => "wasm32".into(),
            "platform_release" | "platform_version" => String::new(),
            _ => return None,
        })
    }
}
