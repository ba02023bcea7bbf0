// The part of saxen that we use, as "#saxen". It has no types of its own.
export class Parser {
  on(
    event: "openTag",
    handle: (name: string, attributes: () => Record<string, string>) => void,
  ): void;
  on(event: "closeTag" | "text" | "cdata", handle: (text: string) => void): void;
  on(event: "warn", handle: (error: Error) => void): void;
  write(xml: string): void;
  end(): void;
}
