export const GENDERS = ['masculine', 'feminine', 'neuter'] as const;
export type Gender = (typeof GENDERS)[number];

export interface Noun {
  english: string;
  german: string;
  gender: Gender;
}

/** Three lists of "english German" entries, in the order of GENDERS. No noun here changes with its case. */
function nouns(...lists: [string, string, string]): Record<Gender, Noun[]> {
  const [masculine, feminine, neuter] = lists.map((list, index) =>
    list.split(', ').map((entry) => {
      const [english, german] = entry.split(' ');
      return { english, german, gender: GENDERS[index] };
    }),
  );
  return { masculine, feminine, neuter };
}

/** What "it" can refer to. Each kind has equally many nouns of each gender, so a verb never hints at one. */
export const THINGS = {
  food: nouns(
    'apple Apfel, cake Kuchen, salad Salat, biscuit Keks, peach Pfirsich, doughnut Krapfen, burger Burger, pancake Pfannkuchen, pudding Pudding',
    'banana Banane, pear Birne, pizza Pizza, soup Suppe, tomato Tomate, sausage Wurst, carrot Karotte, pretzel Brezel, melon Melone',
    'egg Ei, sandwich Sandwich, steak Steak, roll Brötchen, omelette Omelett, baguette Baguette, croissant Croissant, cutlet Kotelett, dessert Dessert',
  ),
  device: nouns(
    'computer Computer, printer Drucker, television Fernseher, toaster Toaster, fridge Kühlschrank, oven Ofen, robot Roboter, laptop Laptop, kettle Wasserkocher',
    'lamp Lampe, camera Kamera, clock Uhr, machine Maschine, keyboard Tastatur, pump Pumpe, drill Bohrmaschine, microwave Mikrowelle, torch Taschenlampe',
    'phone Telefon, radio Radio, tablet Tablet, microphone Mikrofon, iron Bügeleisen, modem Modem, thermometer Thermometer, telescope Teleskop, microscope Mikroskop',
  ),
  clothing: nouns(
    'coat Mantel, hat Hut, skirt Rock, anorak Anorak, belt Gürtel, suit Anzug, sweater Pullover, helmet Helm',
    'jacket Jacke, blouse Bluse, cap Mütze, tie Krawatte, cardigan Strickjacke, apron Schürze, uniform Uniform, waistcoat Weste',
    'shirt Hemd, dress Kleid, costume Kostüm, jersey Trikot, nightgown Nachthemd, headband Stirnband, undershirt Unterhemd, robe Gewand',
  ),
  furniture: nouns(
    'table Tisch, chair Stuhl, cupboard Schrank, armchair Sessel, stool Hocker, desk Schreibtisch',
    'bench Bank, couch Couch, dresser Kommode, chest Truhe, cradle Wiege, ladder Leiter',
    'bed Bett, sofa Sofa, shelf Regal, lectern Pult, bookcase Bücherregal, cot Kinderbett',
  ),
  vehicle: nouns(
    'bus Bus, truck Lastwagen, tractor Traktor, scooter Roller, van Lieferwagen, sledge Schlitten',
    'yacht Jacht, limousine Limousine, carriage Kutsche, ferry Fähre, rickshaw Rikscha, gondola Gondel',
    'car Auto, boat Boot, bicycle Fahrrad, motorbike Motorrad, ship Schiff, plane Flugzeug',
  ),
  reading: nouns(
    'novel Roman, letter Brief, report Bericht, article Artikel, comic Comic, essay Aufsatz',
    'newspaper Zeitung, story Geschichte, message Nachricht, brochure Broschüre, biography Biografie, magazine Zeitschrift',
    'book Buch, poem Gedicht, diary Tagebuch, manual Handbuch, manuscript Manuskript, document Dokument',
  ),
  animal: nouns(
    'dog Hund, bird Vogel, rooster Hahn, hamster Hamster, donkey Esel, parrot Papagei',
    'cat Katze, cow Kuh, goat Ziege, duck Ente, goose Gans, mouse Maus',
    'horse Pferd, sheep Schaf, pig Schwein, rabbit Kaninchen, pony Pony, lamb Lamm',
  ),
  container: nouns(
    'basket Korb, bucket Eimer, suitcase Koffer, pot Topf, jug Krug, backpack Rucksack',
    'bottle Flasche, bag Tasche, box Kiste, cup Tasse, bowl Schüssel, vase Vase',
    'glass Glas, barrel Fass, vessel Gefäß, aquarium Aquarium, tray Tablett, case Etui',
  ),
};
export type Kind = keyof typeof THINGS;
export const KINDS = Object.keys(THINGS) as Kind[];

export function thingsOf(kinds: readonly Kind[]): Noun[] {
  return kinds.flatMap((kind) => GENDERS.flatMap((gender) => THINGS[kind][gender]));
}

export const NOUNS = thingsOf(KINDS);

/** English never calls these "it", though German gives them the same three pronouns. */
export const PEOPLE = nouns(
  'man Mann, father Vater, uncle Onkel',
  'woman Frau, mother Mutter, aunt Tante',
  'girl Mädchen, schoolgirl Schulmädchen',
);

export const PLACES = nouns(
  'park Park, harbour Hafen',
  'city Stadt, capital Hauptstadt',
  'village Dorf, valley Tal',
);
