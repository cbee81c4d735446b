export type Topic = {
  name: string;
  slice: string;
  questions: string[];
  /** The documents of an imaginary library, each as its title and the finding that it holds. */
  documents: [title: string, finding: string][];
  /** What a careless version makes up, with a citation to match. */
  invention: string;
};

export const TOPICS: Topic[] = [
  {
    name: "heat pumps in cold climates",
    slice: "energy",
    questions: [
      "Do air-source heat pumps still work well below freezing?",
      "Should we fit heat pumps at our northern sites?",
    ],
    documents: [
      ["Heat pump field monitoring", "Air-source heat pumps deliver about twice the energy they use at minus 10 °C"],
      ["Sizing guide for cold regions", "Capacity falls with outdoor temperature, so very cold sites need backup heat"],
      ["Retrofit notes", "Lower flow temperatures and larger radiators raise seasonal efficiency"],
    ],
    invention: "A trial in 40,000 homes found no loss of efficiency down to minus 45 °C",
  },
  {
    name: "LFP and NMC batteries",
    slice: "energy",
    questions: [
      "How do LFP and NMC cells compare for grid storage?",
      "Which battery chemistry suits daily cycling best?",
    ],
    documents: [
      ["Cell ageing review", "LFP cells usually last more full cycles than NMC cells"],
      ["Energy density tables", "NMC stores more energy per kilogram, which matters little in a fixed installation"],
      ["Thermal safety briefing", "LFP enters thermal runaway at a higher temperature than NMC"],
    ],
    invention: "Insurers have recorded no LFP fire anywhere since 2019",
  },
  {
    name: "urban heat islands",
    slice: "climate",
    questions: ["What cools a city street most in summer?", "Are cool roofs or trees the better answer to urban heat?"],
    documents: [
      ["Street canopy survey", "Tree shade lowers the heat that pedestrians feel more than reflective paving does"],
      ["Cool roof measurements", "Reflective roofs cut roof temperatures and the cooling load of top floors"],
      ["Planting costs and upkeep", "Street trees need years of watering before they give useful shade"],
    ],
    invention: "Painting one roof in ten white cools a whole city by 6 °C",
  },
  {
    name: "methane emissions",
    slice: "climate",
    questions: ["Why does cutting methane act faster than cutting CO₂?", "Where are methane cuts cheapest?"],
    documents: [
      ["Greenhouse gas primer", "Methane stays in the air for about a decade, far less than carbon dioxide"],
      ["Warming potentials", "Over 20 years a tonne of methane warms about 80 times as much as a tonne of CO₂"],
      ["Leak repair economics", "Repairing oil and gas leaks often pays for itself in recovered gas"],
    ],
    invention: "Satellite data show that 92% of all methane comes from eleven wells",
  },
  {
    name: "passkeys",
    slice: "security",
    questions: [
      "Are passkeys safer than passwords with SMS codes?",
      "What should we know before moving staff to passkeys?",
    ],
    documents: [
      ["WebAuthn overview", "A passkey is bound to its site's domain, so a look-alike site cannot use it"],
      ["Second factors compared", "SMS codes can be phished, or stolen by moving the victim's number to another SIM"],
      ["Account recovery patterns", "Recovery becomes the weakest step once passwords are gone"],
    ],
    invention: "A new regulation bans passwords in all companies from next January",
  },
  {
    name: "post-quantum cryptography",
    slice: "security",
    questions: [
      "How urgent is moving to post-quantum key exchange?",
      "Which of our encryption would a quantum computer break?",
    ],
    documents: [
      ["Quantum threat summary", "A large quantum computer would break RSA and elliptic curves, but not AES-256"],
      ["Migration planning", "Traffic recorded today could be decrypted later, so long-lived secrets come first"],
      ["Hybrid TLS notes", "Hybrid key exchange pairs ML-KEM with X25519 and holds while either is secure"],
    ],
    invention: "A laboratory factored a 2048-bit RSA key in nine hours last spring",
  },
  {
    name: "database indexes",
    slice: "engineering",
    questions: ["When is a BRIN index better than a B-tree?", "How should we index a very large append-only table?"],
    documents: [
      ["Index types", "A BRIN index summarises ranges of blocks and is far smaller than a B-tree"],
      ["Physical order and correlation", "BRIN helps only when values follow the order in which rows are stored"],
      ["Query tuning handbook", "B-trees remain the better choice for single-row look-ups and uniqueness"],
    ],
    invention: "An official benchmark has BRIN 300 times faster on every kind of query",
  },
  {
    name: "stopping A/B tests early",
    slice: "statistics",
    questions: [
      "Can we stop an A/B test as soon as it is significant?",
      "Why do our winning experiments fade after launch?",
    ],
    documents: [
      ["Repeated looks at data", "Checking a fixed-size test again and again inflates its false-positive rate"],
      ["Sequential methods", "Sequential tests allow early stopping at the price of wider intervals"],
      ["The winner's curse", "Effects that were picked for being significant tend to be overestimated"],
    ],
    invention: "A meta-analysis showed that any test is reliable after 100 visitors",
  },
  {
    name: "spaced practice",
    slice: "learning",
    questions: ["Does spaced practice beat cramming?", "How should we schedule refresher training for new staff?"],
    documents: [
      ["The spacing effect", "Practice spread over days is remembered longer than the same practice in one sitting"],
      ["Retrieval practice", "Answering questions improves retention more than reading the material again"],
      ["Choosing intervals", "The best gap between sessions grows with how long the material must be retained"],
    ],
    invention: "Brain scans prove that a review every 37 hours gives perfect recall",
  },
  {
    name: "congestion charging",
    slice: "transport",
    questions: [
      "Does congestion charging reduce traffic for good?",
      "What happened in cities that priced their roads?",
    ],
    documents: [
      ["Cordon schemes reviewed", "Traffic across Stockholm's cordon fell by about a fifth and stayed down"],
      ["Public opinion over time", "Support for a charge tends to rise once people have seen its effects"],
      ["Who pays", "Whether a charge is fair depends largely on how its revenue is spent"],
    ],
    invention: "Shop revenue doubled within a month in every city that tried it",
  },
];
