// chardet names a file's encoding. It is made for prose, and among numbers and English names it
// overlooks the few words that tell. So of its guesses the first is taken that garbles them least.
const stretchBytes = 2 ** 16;

/** What a wrong code page makes of words: "Ìîñêâà", "Mьller", "M黮ler", "мОСКВА", "Wroc³aw". */
const garbled =
  /[\ufffd\x80-\x9f\uff61-\uff9f\p{Co}]|[À-ɏ]{3}| [À-ɏ]{2} |[a-z][Ͱ-\u0fff]|[Ͱ-\u0fff][a-z]|[A-Za-z][\u3000-\ud7ff][a-z]|\p{Ll}[^\P{Lu}A-Z]|[^\P{Ll}a-zµ]\p{Lu}|[^\p{L}\p{M}\0-~´°\xa0\u2010-\u30ff]\p{L}/gu;

/** Where the first stretch that is not UTF-8 begins, or -1. In stretches, to keep no long string. */
function findForeignText(bytes: Uint8Array): number {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = start + stretchBytes;
    while (bytes[end]! >> 6 === 2) end++;
    try {
      decoder.decode(bytes.subarray(start, end));
    } catch {
      return start;
    }
  }
  return -1;
}

/** The words that are not ASCII, several times over, since a few count for too little. */
function foreignWords(bytes: Uint8Array): Uint8Array {
  const text = Array.from(bytes, (byte): string => String.fromCharCode(byte)).join("");
  const words = text.match(/[@-~]{0,20}[\x80-\xff][@-~\x80-\xff]*/g) ?? [];
  return Uint8Array.from(` ${words.join(" ")} `.repeat(4), (byte): number => byte.charCodeAt(0));
}

export async function nameEncoding(bytes: Uint8Array): Promise<string> {
  const start = findForeignText(bytes);
  if (start < 0) return "utf-8";
  const { analyse } = await import("chardet");
  const guesses = (text: Uint8Array): string[] => analyse(text).map(({ name }): string => name);
  const sample = bytes.subarray(start, start + stretchBytes);
  const [overall = "windows-1252"] = guesses(sample);
  if (/^UTF-[13]/.test(overall)) return overall;
  const words = foreignWords(sample);
  const names = [overall, "windows-1252", ...guesses(words), "windows-1251", "windows-1250"].filter(
    (name): boolean => !/^(?:ASCII|ISO-2022|UTF-[13])/.test(name),
  );
  const flaws = names.map(
    (name): number =>
      new TextDecoder(name).decode(words, { stream: true }).match(garbled)?.length ?? 0,
  );
  return names[flaws.indexOf(Math.min(...flaws))]!;
}
