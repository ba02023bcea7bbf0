// The XML in a workbook, read as a stream.
import { Parser } from "#saxen";

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Names come without their prefix. `text` is all of it since the latest tag opened. */
export interface Handlers {
  open?(name: string, attributes: () => Attributes): void;
  close?(name: string, text: string): void;
}

const sliceBytes = 2 ** 17;
const entities: Attributes = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Also reads Excel's _x000D_. saxen's own decoder breaks characters past U+FFFF. */
export function unescaped(text: string): string {
  return text.replace(
    /\r\n?|&#(\w+);|&(\w+);|_(x[\dA-Fa-f]{4})_/g,
    (all, code, name, unit): string =>
      name ? (entities[name] ?? all) : String.fromCodePoint(+`0${code ?? unit ?? 10}`),
  );
}

/** Yields the share that is done after each slice, so that the caller can report it or stop. */
export function* readXml(bytes: Uint8Array, { open, close }: Handlers): Generator<number> {
  const [parser, decoder] = [new Parser(), new TextDecoder(bytes[0] === 0xff ? "utf-16" : "utf-8")];
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  let text = "";
  parser.on("openTag", (name, attributes): void => {
    text = "";
    open?.(local(name), attributes);
  });
  parser.on("text", (more): void => {
    text += more;
  });
  parser.on("cdata", (more): void => {
    text += more.replaceAll("&", "&amp;");
  });
  // saxen would go on without an attribute that it cannot read, and so change a cell's type.
  parser.on("warn", (error): never => {
    throw error;
  });
  parser.on("closeTag", (name): void => close?.(local(name), text));
  for (let at = 0; at < bytes.length; at += sliceBytes) {
    parser.write(decoder.decode(bytes.subarray(at, at + sliceBytes), { stream: true }));
    yield at / bytes.length;
  }
  if (bytes.length > 0) parser.end();
}

/** The attributes of each element of one name; with `parent`, only of those inside that. */
export function elementsNamed(bytes: Uint8Array, wanted: string, parent?: string): Attributes[] {
  const found: Attributes[] = [];
  let isInside = !parent;
  Array.from(
    readXml(bytes, {
      open(name, attributes): void {
        isInside ||= name === parent;
        if (isInside && name === wanted) found.push(attributes());
      },
      close(name): void {
        isInside &&= name !== parent;
      },
    }),
  );
  return found;
}
