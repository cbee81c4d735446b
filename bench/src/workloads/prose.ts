const SYLLABLES =
  "a an ar be ca ce co de di el en er es ge in is la le li lo ma me mi na ne no or pa po ra re ri ro se si st ta te ti to un us ve";
const VOCABULARY = 5000;

/** Seeded text whose words follow Zipf's law, so that it compresses and indexes much as a language does. */
export class Prose {
  #state: number;
  readonly #words: string[];

  constructor(seed: number) {
    this.#state = seed;
    const syllables = SYLLABLES.split(" ");
    const syllable = (): string | undefined => syllables[Math.floor(this.#random() * syllables.length)];
    this.#words = Array.from({ length: VOCABULARY }, (_, rank) =>
      Array.from({ length: 1 + Math.floor(Math.log10(rank + 1)) }, syllable).join(""),
    );
  }

  /** Exactly this many characters. */
  take(length: number): string {
    let text = "";
    while (text.length < length) text += `${this.#words[Math.floor(VOCABULARY ** this.#random()) - 1]} `;
    return `${text.slice(0, length - 1)}.`;
  }

  /** The minimal standard generator of Park and Miller. */
  #random(): number {
    this.#state = (this.#state * 48271) % 2147483647;
    return this.#state / 2147483647;
  }
}
