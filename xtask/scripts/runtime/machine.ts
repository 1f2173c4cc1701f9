// The part of the sandbox that the build runs under Node.
export { HeapCopy } from "../../../assets/sandbox/heap";
export { HOME, Machine } from "../../../assets/sandbox/machine";
