// A worker that runs once, and answers with the script of the widget's own workers.
import packed from "virtual:widget-packed";
import { decompress } from "#lzma";
import { fromBase64 } from "./base64.js";

declare const FileReaderSync: new () => { readAsDataURL(blob: Blob): string };

// The code, which has no zero byte; a zero; the wasm.
const bytes = decompress(fromBase64(packed));
const end: number = bytes.indexOf(0);
const [, wasm] = new FileReaderSync().readAsDataURL(new Blob([bytes.subarray(end + 1)])).split(",");
const parts: BlobPart[] = [`const wasmInBase64 = "${wasm}";`, bytes.subarray(0, end)];
postMessage(new Blob(parts, { type: "text/javascript" }));
