/** The words of the Basque-Spanish grammar. Basque nouns stand in the absolutive singular, with their article. */

export interface Word {
  basque: string;
  spanish: string;
}

export interface Domain {
  name: string;
  /** A man and the matching woman: the gender shows in both languages. */
  people: [Word, Word][];
  /** Spanish masculine forms; Basque has one word for both genders. */
  professions: Word[];
  /** With their Spanish article. */
  things: Word[];
  /** Participles of what one does to the things. */
  verbs: Word[];
  /** In the inessive case. */
  places: Word[];
}

function words(list: string): Word[] {
  return list.split(', ').map((entry) => {
    const [basque, spanish] = entry.split(' = ');
    return { basque, spanish };
  });
}

function couples(...lists: string[]): [Word, Word][] {
  return lists.map(words).map(([man, woman]) => [man, woman]);
}

export const DOMAINS: Domain[] = [
  {
    name: 'literature',
    people: couples(
      'erregea = el rey, erregina = la reina',
      'printzea = el príncipe, printzesa = la princesa',
      'mutila = el chico, neska = la chica',
      'gizona = el hombre, emakumea = la mujer',
    ),
    professions: words('marinela = marinero, sukaldaria = cocinero, artzaina = pastor, ehiztaria = cazador'),
    things: words(
      'gutuna = la carta, liburua = el libro, mapa = el mapa, ezpata = la espada, giltza = la llave, eraztuna = el anillo',
    ),
    verbs: words('aurkitu = encontrado, galdu = perdido, gorde = guardado, ekarri = traído'),
    places: words(
      'gazteluan = en el castillo, basoan = en el bosque, herrian = en el pueblo, portuan = en el puerto',
    ),
  },
  {
    name: 'talks',
    people: couples(
      'nire aita = mi padre, nire ama = mi madre',
      'nire osaba = mi tío, nire izeba = mi tía',
      'nire aitona = mi abuelo, nire amona = mi abuela',
      'nire semea = mi hijo, nire alaba = mi hija',
    ),
    professions: words(
      'irakaslea = profesor, ingeniaria = ingeniero, biologoa = biólogo, ikertzailea = investigador',
    ),
    things: words(
      'argazkia = la foto, bideoa = el vídeo, grafikoa = el gráfico, makina = la máquina, robota = el robot, irudia = la imagen',
    ),
    verbs: words('erakutsi = mostrado, aztertu = analizado, sortu = creado, hobetu = mejorado'),
    places: words(
      'laborategian = en el laboratorio, unibertsitatean = en la universidad, eskolan = en la escuela, museoan = en el museo',
    ),
  },
  {
    name: 'parliament',
    people: couples(
      'presidente jauna = el señor presidente, presidente andrea = la señora presidenta',
      'alkate jauna = el señor alcalde, alkate andrea = la señora alcaldesa',
      'ministro jauna = el señor ministro, ministro andrea = la señora ministra',
      'idazkari jauna = el señor secretario, idazkari andrea = la señora secretaria',
    ),
    professions: words(
      'diputatua = diputado, ikuskatzailea = inspector, abokatua = abogado, senataria = senador',
    ),
    things: words(
      'txostena = el informe, legea = la ley, aurrekontua = el presupuesto, proposamena = la propuesta, zuzenketa = la enmienda, akordioa = el acuerdo',
    ),
    verbs: words('irakurri = leído, aurkeztu = presentado, onartu = aprobado, defendatu = defendido'),
    places: words(
      'legebiltzarrean = en el parlamento, bulegoan = en el despacho, batzordean = en la comisión, bileran = en la reunión',
    ),
  },
];

/** Said with egon and estar. The Basque forms never change; the Spanish ones are masculine. */
export const STATES = words(
  'nekatuta = cansado, kezkatuta = preocupado, haserre = enfadado, pozik = contento, urduri = nervioso, lanpetuta = ocupado, harrituta = sorprendido, aspertuta = aburrido',
);

/** Said of things, with izan and ser. */
export const QUALITIES = words('berria = nuevo, zaharra = viejo, ona = bueno, arraroa = raro');

export const TIMES = words('gaur = hoy, orain = ahora');
