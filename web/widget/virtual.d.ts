// Made by scripts/widget.ts.
declare module "virtual:widget-unpacker" {
  const code: string;
  export default code;
}

declare module "virtual:widget-packed" {
  const lzmaInBase64: string;
  export default lzmaInBase64;
}
