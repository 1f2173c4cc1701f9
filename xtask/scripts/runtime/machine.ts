// The part of the sandbox that the build runs under Node.
export { HeapCopy } from "../../../assets/sandbox/heap";
export { HOME, Machine, STDLIB } from "../../../assets/sandbox/machine";
