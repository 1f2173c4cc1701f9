import init from "../generated/element/python-exercise-element.js";
import { fileUrl } from "../bridges/files";

void init({ module_or_path: fileUrl("element.wasm") });
