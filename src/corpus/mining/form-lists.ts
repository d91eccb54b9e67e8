/** The forms that mining looks for to begin with. Users edit them; the notation is that of `FormTable`. */

export interface FormList {
  /** Its name on the command line. */
  id: string;
  name: string;
  /** Of the target side. */
  language: string;
  phenomenon: string;
  /** Source words of which a sentence must hold one, by source language: "es" should translate an "it". */
  sourceWords?: Record<string, string>;
  table: string;
}

/** Rows are separated by semicolons here, to keep them short. */
const rows = (text: string): string => text.replace(/;\s+/g, '\n');

export const FORM_LISTS: FormList[] = [
  {
    id: 'de-pronouns',
    name: 'German er, sie, es',
    language: 'de',
    phenomenon: 'anaphora',
    sourceWords: { en: 'it' },
    table: rows('er | sie | es; er | sie | es; ihn | sie | es'),
  },
  {
    id: 'de-register',
    name: 'German du, Sie',
    language: 'de',
    phenomenon: 'register',
    sourceWords: { en: 'you your yours yourself' },
    table:
      rows(`informal | formal; du bist | Sie sind; bist du | sind Sie; du hast | Sie haben; hast du | haben Sie;
      du kannst | Sie können; kannst du | können Sie; du willst | Sie wollen; willst du | wollen Sie;
      du musst | Sie müssen; musst du | müssen Sie; du weißt | Sie wissen; weißt du | wissen Sie;
      du *test | Sie *ten; *test du | *ten Sie; du *st | Sie *en; *st du | *en Sie; du | Sie; dich | Sie; dir | Ihnen;
      dein | Ihr; deine | Ihre; deinen | Ihren; deinem | Ihrem; deiner | Ihrer; deines | Ihres`),
  },
  {
    id: 'de-gender',
    name: 'German gender',
    language: 'de',
    phenomenon: 'gender',
    table: rows(`masculine | feminine; mein Freund | meine Freundin; ein Freund | eine Freundin;
      der Lehrer | die Lehrerin; der Arzt | die Ärztin; der Chef | die Chefin; der Kollege | die Kollegin;
      Freund | Freundin; Lehrer | Lehrerin; Arzt | Ärztin; Chef | Chefin; Kollege | Kollegin; Student | Studentin;
      Autor | Autorin; Präsident | Präsidentin; Nachbar | Nachbarin`),
  },
  {
    id: 'fr-register',
    name: 'French tu, vous',
    language: 'fr',
    phenomenon: 'register',
    table: rows(`tu | vous; tu es | vous êtes; es-tu | êtes-vous; tu as | vous avez; as-tu | avez-vous;
      tu n'es | vous n'êtes; tu n'as | vous n'avez; tu en as | vous en avez; tu l'as | vous l'avez;
      tu m'as | vous m'avez; tu t'es | vous vous êtes; tu sois | vous soyez; tu aies | vous ayez;
      tu vas | vous allez; vas-tu | allez-vous; tu ne vas | vous n'allez; tu veux | vous voulez;
      veux-tu | voulez-vous; tu ne veux | vous ne voulez; tu en veux | vous en voulez; tu peux | vous pouvez;
      peux-tu | pouvez-vous; tu ne peux | vous ne pouvez; tu sais | vous savez; sais-tu | savez-vous;
      tu ne sais | vous ne savez; tu fais | vous faites; fais-tu | faites-vous; tu dois | vous devez;
      tu dis | vous dites; tu vois | vous voyez; tu crois | vous croyez; tu viens | vous venez; tu sors | vous sortez;
      tu te sens | vous vous sentez; tu te souviens | vous vous souvenez; tu prends | vous prenez;
      tu comprends | vous comprenez; tu connais | vous connaissez; tu préfères | vous préférez;
      tu *ais | vous *iez; *ais-tu | *iez-vous; tu ne *ais | vous ne *iez; tu l'*ais | vous l'*iez;
      tu *ras | vous *rez; *ras-tu | *rez-vous; tu ne *ras | vous ne *rez; tu *ends | vous *endez;
      tu *es | vous *ez; *es-tu | *ez-vous; tu ne *es | vous ne *ez; tu n'*es | vous n'*ez; tu en *es | vous en *ez;
      tu me *es | vous me *ez; tu le *es | vous le *ez; tu te *es | vous vous *ez;
      s'il te plaît | s'il vous plaît; et toi | et vous; mais toi | mais vous; toi aussi | vous aussi;
      pour toi | pour vous; avec toi | avec vous; chez toi | chez vous; de toi | de vous; à toi | à vous;
      t'a | vous a; t'a* | vous a*; t'e* | vous e*; t'é* | vous é*; t'i* | vous i*; t'y | vous y;
      te | vous; tu | vous; t' | vous; toi | vous; ta vie | votre vie; ta famille | votre famille;
      ton | votre; ta | votre; tes | vos; tien | vôtre; tienne | vôtre;
      rendez-vous | rendez-vous; le ton | le ton; un ton | un ton`),
  },
  {
    id: 'fr-pronouns',
    name: 'French il, elle',
    language: 'fr',
    phenomenon: 'anaphora',
    sourceWords: { en: 'it they' },
    table: rows('masculine | feminine; il | elle; ils | elles; eux | elles; celui | celle; ceux | celles'),
  },
  {
    id: 'fr-gender',
    name: 'French gender',
    language: 'fr',
    phenomenon: 'gender',
    table:
      rows(`masculine | feminine; suis *é | suis *ée; es *é | es *ée; suis *u | suis *ue; suis sûr | suis sûre;
      suis pas sûr | suis pas sûre; suis prêt | suis prête; suis seul | suis seule; content | contente;
      désolé | désolée; heureux | heureuse; ravi | ravie; fatigué | fatiguée; un ami | une amie; mon ami | mon amie`),
  },
  {
    id: 'es-pronouns',
    name: 'Spanish él, ella',
    language: 'es',
    phenomenon: 'anaphora',
    sourceWords: { en: 'it they them one' },
    table: rows(`masculine | feminine; él | ella; ellos | ellas; éste | ésta; éstos | éstas; *arlo | *arla;
      *erlo | *erla; *irlo | *irla; *arlos | *arlas; *erlos | *erlas; *irlos | *irlas`),
  },
  {
    id: 'es-gender',
    name: 'Spanish gender',
    language: 'es',
    phenomenon: 'gender',
    table: rows(`masculine | feminine; él | ella; ellos | ellas; nosotros | nosotras; vosotros | vosotras;
      estoy *ado | estoy *ada; estás *ado | estás *ada; estamos *ados | estamos *adas; contento | contenta;
      cansado | cansada; estoy seguro | estoy segura; amigo | amiga; alumno | alumna; profesor | profesora`),
  },
  {
    id: 'es-register',
    name: 'Spanish tú, usted',
    language: 'es',
    phenomenon: 'register',
    table:
      rows(`informal | formal; tú eres | usted es; tú has | usted ha; tú estás | usted está; tú *as | usted *a;
      tú *es | usted *e; tú | usted; ti | usted; contigo | con usted; eres | es usted; tienes | tiene usted;
      quieres | quiere usted; puedes | puede usted; sabes | sabe usted; estás | está usted`),
  },
  {
    id: 'ru-pronouns',
    name: 'Russian он, она, оно',
    language: 'ru',
    phenomenon: 'anaphora',
    sourceWords: { en: 'it' },
    table: rows('он | она | оно; он *л | она *ла | оно *ло; он | она | оно'),
  },
  {
    id: 'ru-gender',
    name: 'Russian gender',
    language: 'ru',
    phenomenon: 'gender',
    table: rows(`masculine | feminine; я *л | я *ла; я не *л | я не *ла; ты *л | ты *ла; ты не *л | ты не *ла;
      я *лся | я *лась; ты *лся | ты *лась; я должен | я должна; ты должен | ты должна; рад | рада;
      готов | готова; уверен | уверена; согласен | согласна`),
  },
  {
    id: 'ru-register',
    name: 'Russian ты, вы',
    language: 'ru',
    phenomenon: 'register',
    table:
      rows(`informal | formal; ты хочешь | вы хотите; ты *шь | вы *те; ты не *шь | вы не *те; ты *л | вы *ли;
      ты *ла | вы *ли; ты | вы; тебя | вас; тебе | вам; тобой | вами; твой | ваш; твоя | ваша; твоё | ваше;
      твое | ваше; твои | ваши; твою | вашу; твоего | вашего; твоей | вашей; твоих | ваших; твоим | вашим`),
  },
];
