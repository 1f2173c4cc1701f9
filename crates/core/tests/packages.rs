use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::rc::Rc;

use exercise_core::packages::{Fetch, FetchError, Sources, Wheel, resolve};
use exercise_core::result::{Fault, FaultKind};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        writer.start_file(*path, zip::write::SimpleFileOptions::default()).expect("a new file");
        writer.write_all(text.as_bytes()).expect("room in memory");
    }
    writer.finish().expect("room in memory").into_inner()
}

fn wheel(file_name: &str, requires: &[&str]) -> Vec<u8> {
    let name = file_name.split('-').next().unwrap_or_default();
    let headers: String = requires.iter().map(|line| format!("Requires-Dist: {line}\r\n")).collect();
    let metadata = format!("Name: {name}\r\n{headers}\r\nRequires-Dist: only-in-the-description");
    zipped(&[(&format!("{name}/__init__.py"), "x = 1"), (&format!("{name}-1.dist-info/METADATA"), &metadata)])
}

#[derive(Default)]
struct Web {
    files: BTreeMap<String, Vec<u8>>,
    projects: BTreeMap<String, Vec<Value>>,
    locked: BTreeMap<String, Value>,
    asked: RefCell<Vec<String>>,
}

impl Fetch for Web {
    async fn fetch(&self, url: &str, _: Option<&str>) -> Result<Rc<[u8]>, FetchError> {
        self.asked.borrow_mut().push(url.into());
        if url.contains("offline") {
            return Err(FetchError::Failed("no network".into()));
        }
        let page = self.projects.get(url).map(|files| json!({ "files": files }).to_string().into_bytes());
        page.or(self.files.get(url).cloned()).map(Rc::from).ok_or(FetchError::NotFound)
    }
}

impl Web {
    fn publish(&mut self, file_name: &str, requires: &[&str]) -> &mut Value {
        let bytes = wheel(file_name, requires);
        let hashes = json!({ "sha256": format!("{:x}", Sha256::digest(&bytes)) });
        self.files.insert(format!("https://index.test/files/{file_name}"), bytes);
        let name = file_name.split('-').next().unwrap_or_default().replace('_', "-");
        let files = self.projects.entry(format!("https://index.test/simple/{name}/")).or_default();
        files.push(json!({ "filename": file_name, "url": format!("../../files/{file_name}"), "hashes": hashes }));
        files.last_mut().expect("just pushed")
    }

    fn lock(&mut self, name: &str, file_name: &str, bytes: Vec<u8>, depends: &[&str]) {
        let install_dir = if file_name.ends_with(".zip") { "dynlib" } else { "site" };
        let entry = json!({ "name": name, "version": "1.0", "file_name": file_name, "depends": depends, "imports": [],
            "install_dir": install_dir, "sha256": format!("{:x}", Sha256::digest(&bytes)) });
        self.locked.insert(name.into(), entry);
        self.files.insert(format!("https://cdn.test/full/{file_name}"), bytes);
    }

    fn resolve(&self, requirements: &[&str]) -> Result<Vec<Wheel>, Fault> {
        let sources = Sources {
            lock_json: json!({ "info": { "abi_version": "2026_0", "python": "3.14.2" }, "packages": self.locked })
                .to_string(),
            distribution_url: "https://cdn.test/full/".into(),
            index_url: "https://index.test/simple".into(),
            base_url: "https://site.test/course/one.json".into(),
        };
        let requirements: Vec<String> = requirements.iter().map(ToString::to_string).collect();
        futures::executor::block_on(resolve(&requirements, &sources, self))
    }

    fn chosen(&self, requirements: &[&str]) -> Vec<String> {
        let wheels = self.resolve(requirements).expect("it resolves");
        wheels.iter().map(|wheel| wheel.file_name.split('-').take(2).collect::<Vec<_>>().join(" ")).collect()
    }
}

fn installed(wheel: &Wheel) -> Vec<(String, String)> {
    let (mut entries, mut files) = (wheel.entries(), Vec::new());
    while let Some((path, mut reader)) = entries.next_entry().expect("a sound wheel") {
        let mut text = String::new();
        reader.read_to_string(&mut text).expect("text");
        files.push((path, text));
    }
    files
}

#[test]
fn the_distribution_gives_dependencies_first_and_libraries_their_own_folder() {
    let mut web = Web::default();
    let file_name = "sci-1.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl";
    web.lock("sci", file_name, wheel(file_name, &["left-out-by-the-lock", "plot; extra == 'plot'"]), &["Lib_Blas"]);
    web.lock("lib-blas", "libblas-1.zip", zipped(&[("libblas.so", "code")]), &[]);
    web.publish("plot-1-py3-none-any.whl", &[]);
    let wheels = web.resolve(&["SCI"]).unwrap();
    assert_eq!(installed(&wheels[0]), [("/usr/lib/libblas.so".into(), "code".into())]);
    assert_eq!(installed(&wheels[1])[0].0, "/lib/python3.14/site-packages/sci/__init__.py");
    assert_eq!(wheels[1].imports, ["sci"]);
    assert_eq!(web.chosen(&["sci[plot]"]), ["libblas 1.zip", "plot 1", "sci 1.0"]);
}

#[test]
fn the_newest_release_that_runs_here_is_chosen() {
    let mut web = Web::default();
    web.publish("a-1.9-py2.py3-none-any.whl", &[]);
    web.publish("a-1.10-cp312-abi3-pyemscripten_2026_0_wasm32.whl", &[]);
    web.publish("a-2-py3-none-any.whl", &[])["yanked"] = json!("broken");
    web.publish("a-3-py3-none-any.whl", &[])["requires-python"] = json!(">=3.15");
    web.publish("a-4-cp314-cp314-manylinux_2_17_x86_64.whl", &[]);
    web.publish("a-5rc1-py3-none-any.whl", &[]);
    for (wanted, chosen) in [("a", "a 1.10"), ("a (<1.10)", "a 1.9"), ("a==2", "a 2"), ("a>=5rc1", "a 5rc1")] {
        assert_eq!(web.chosen(&[wanted]), [chosen], "{wanted}");
    }
}

#[test]
fn markers_and_extras_decide_which_dependencies_count() {
    let mut web = Web::default();
    let requires = [
        "b; python_version >= '3.9' and (sys_platform == 'win32' or 'wasm' in platform_machine)",
        "absent; python_version < \"3.11\" or os_name not in 'posix nt'",
        "c; extra == 'Big_Plot'",
    ];
    web.publish("a-1-py3-none-any.whl", &requires);
    web.publish("b-1-py3-none-any.whl", &["a"]);
    web.publish("c-1-py3-none-any.whl", &[]);
    assert_eq!(web.chosen(&["a"]), ["b 1", "a 1"]);
    assert!(web.chosen(&["a[big-plot]"]).contains(&"c 1".into()));
}

#[test]
fn a_later_bound_replaces_an_earlier_choice_and_its_dependencies() {
    let mut web = Web::default();
    web.publish("a-2-py3-none-any.whl", &["c"]);
    web.publish("a-1-py3-none-any.whl", &[]);
    web.publish("b-1-py3-none-any.whl", &["a<2"]);
    web.publish("c-1-py3-none-any.whl", &[]);
    assert_eq!(web.chosen(&["a", "b"]), ["a 1", "b 1"]);
    assert!(web.resolve(&["a>=2", "b"]).unwrap_err().message.contains("package `a`: no wheel"));
}

#[test]
fn listed_wheels_satisfy_dependencies_without_a_look_up() {
    let mut web = Web::default();
    web.files.insert("https://site.test/w/a-1-py3-none-any.whl".into(), wheel("a", &["my.lib>=1"]));
    web.files.insert("https://site.test/course/my_lib-1-py3-none-any.whl".into(), wheel("my_lib", &[]));
    assert_eq!(web.chosen(&["../w/a-1-py3-none-any.whl", "my_lib-1-py3-none-any.whl"]), ["my_lib 1", "a 1"]);
    assert_eq!(web.asked.borrow().len(), 2);
}

#[test]
fn each_fault_names_the_package_its_cause_and_whose_it_is() {
    let mut web = Web::default();
    web.publish("native-1-cp314-cp314-win_amd64.whl", &[]);
    web.publish("cut-1-py3-none-any.whl", &[])["hashes"]["sha256"] = json!("00");
    web.files.insert("https://site.test/course/out-1-py3-none-any.whl".into(), zipped(&[("../../os.py", "")]));
    for (wanted, kind, words) in [
        ("nope", FaultKind::Exercise, "`nope`: neither"),
        ("native", FaultKind::Exercise, "`native`: it has no wheel"),
        ("two words", FaultKind::Exercise, "`two words` is not a name"),
        ("a; bad", FaultKind::Exercise, "malformed marker"),
        ("gone-1-py3-none-any.whl", FaultKind::Exercise, "was not found"),
        ("out-1-py3-none-any.whl", FaultKind::Exercise, "outside its folder"),
        ("offline", FaultKind::Infrastructure, "no network"),
        ("cut", FaultKind::Infrastructure, "cut short"),
    ] {
        let fault = web.resolve(&[wanted]).unwrap_err();
        assert!(fault.kind == kind && fault.message.contains(words), "{wanted}: {fault:?}");
    }
}

#[test]
fn a_wheel_that_unpacks_to_gigabytes_is_refused() {
    let mut bytes = wheel("bomb", &[]);
    let directory = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    bytes[directory + 24..directory + 28].copy_from_slice(&(3u32 << 30).to_le_bytes());
    let mut web = Web::default();
    web.files.insert("https://site.test/course/bomb-1-py3-none-any.whl".into(), bytes);
    assert!(web.resolve(&["bomb-1-py3-none-any.whl"]).unwrap_err().message.contains("unpacks to over"));
}
