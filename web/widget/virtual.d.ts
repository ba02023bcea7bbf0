// Made by scripts/widget.ts.
declare module "virtual:widget-worker" {
  const code: string;
  export default code;
}

declare module "virtual:widget-wasm" {
  const lzmaInBase64: string;
  export default lzmaInBase64;
}
