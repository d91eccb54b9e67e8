/** The shell scripts of an export for a cluster. They hold numbers and `folderName`s, and never a user's text. */
import { MAX_WINDOW_TOKENS } from '../../corpus/scheme';
import type { ModelPlan } from '../plan';
import type { TrainingSettings } from '../../library/settings';
import { RESULTS } from '../../models/sockeye/cluster-manifest';
import { SOCKEYE_CONFIG, SOCKEYE_VOCABULARY, SOCKEYE_WEIGHTS } from '../../models/sockeye/read';
import { SOCKEYE_INSTALL } from './sockeye-install';

export interface ClusterModel {
  plan: ModelPlan;
  folder: string;
  /** The folder of its windows, which models of one scheme share. */
  data: string;
  /** Other models' folders. */
  parent?: string;
  teacher?: { folder: string; beam: number };
}

export interface ClusterSystem {
  folder: string;
  beam: number;
  parts: { name: string; scored: boolean }[];
}

type Flags = Record<string, string | number>;

const command = (program: string, flags: Flags): string =>
  [program, ...Object.entries(flags).map(([flag, value]) => `--${flag} ${value}`.trim())].join(' \\\n  ');

const script = (...lines: string[]): string =>
  ['#!/bin/sh', 'set -eu', 'cd "$(dirname "$0")/.."', '. ./settings.sh', '', ...lines, ''].join('\n');

const both = (value: number | string): string => `${value}:${value}`;

const searchFlags = (beam: number): Flags => ({
  'beam-size': beam,
  'batch-size': 64,
  // Sockeye's own cap, two deviations above the mean ratio of lengths, cuts some good translations short.
  'max-output-length': '$((2 * LONGEST))',
  'prevent-unk': '',
  'no-logfile': '',
});

/** `longest` is the most tokens on any line of the export. */
export function settingsScript(seed: number, longest: number): string {
  return `# Each of these can also be set in the environment.
: "\${PROCESSES:=1}" # on each machine: one for each GPU
: "\${MACHINES:=1}"
: "\${MACHINE:=0}" # this machine's number, from 0
: "\${MASTER:=127.0.0.1}" # the address of machine 0
: "\${PORT:=29500}"
: "\${DEVICE:=}" # --use-cpu, where there is no GPU
: "\${SEED:=${seed}}"

# No line is longer, so Sockeye drops and cuts nothing.
LONGEST=${longest}
`;
}

export function runScript(models: readonly ClusterModel[]): string {
  return `#!/bin/sh
set -eu
cd "$(dirname "$0")"
for model in ${models.map(({ folder }) => folder).join(' ')}; do
  for stage in prepare train test; do
    sh "$model/$stage.sh"
  done
done
echo "Done. Import the folder ${RESULTS} into Segue."
`;
}

/** A student's data is the references' followed by the teacher's, in its own folder. */
const textOf = ({ folder, data, teacher }: ClusterModel): string => (teacher ? folder : data);

export function prepareScript(model: ClusterModel): string {
  const { folder, data, teacher } = model;
  const distil = ['train', 'dev'].flatMap((split) =>
    teacher
      ? [
          command('sockeye-translate $DEVICE', {
            models: `${teacher.folder}/model`,
            input: `${data}/${split}.src`,
            output: `${folder}/${split}.taught`,
            ...searchFlags(teacher.beam),
          }),
          `cat ${data}/${split}.src ${data}/${split}.src > ${folder}/${split}.src`,
          `cat ${data}/${split}.trg ${folder}/${split}.taught > ${folder}/${split}.trg`,
        ]
      : [],
  );
  return script(
    `[ -e ${folder}/prepared/data.config ] && exit 0`,
    ...distil,
    command('sockeye-prepare-data', {
      source: `${textOf(model)}/train.src`,
      target: `${textOf(model)}/train.trg`,
      'source-vocab': 'vocab.json',
      'target-vocab': 'vocab.json',
      'shared-vocab': '',
      'max-seq-len': '$LONGEST',
      seed: '$SEED',
      output: `${folder}/prepared`,
    }),
  );
}

function scheduleFlags({ schedule, learningRate }: TrainingSettings): Flags {
  const flags = (type: string, rate: number): Flags => ({
    'learning-rate-scheduler-type': type,
    'initial-learning-rate': Number(rate.toPrecision(6)),
    'learning-rate-warmup': schedule.warmup,
  });
  if (schedule.kind === 'linear') return flags('linear-decay', learningRate);
  // Our rate is the peak; Sockeye divides its own by √step, and so by √warmup at the peak.
  if (schedule.kind === 'inverse-sqrt')
    return flags('inv-sqrt-decay', learningRate * Math.sqrt(schedule.warmup));
  return {
    ...flags('plateau-reduce', learningRate),
    'learning-rate-reduce-factor': schedule.factor,
    'learning-rate-reduce-num-not-improved': schedule.patience,
    'no-reload-on-learning-rate-reduce': '',
  };
}

export function trainScript(model: ClusterModel): string {
  const { plan, folder, parent } = model;
  const { architecture, training } = plan;
  const { adam, dropout } = training;
  const kept = `${RESULTS}/models/${folder}`;
  // Without --redirects and --tee, the torchrun of an environment that has PyTorch 1.13 fails on Python 3.11.
  const launch =
    'torchrun --nnodes $MACHINES --node_rank $MACHINE --nproc_per_node $PROCESSES \\\n  --master_addr $MASTER --master_port $PORT --redirects 1 --tee 1 \\\n  --no_python sockeye-train --dist $DEVICE';
  return script(
    `[ -e ${kept}/${SOCKEYE_WEIGHTS} ] && exit 0`,
    '# The processes share one batch, and each must have room for the longest line.',
    `BATCH=$((${training.batchTokens} / (PROCESSES * MACHINES)))`,
    '[ $BATCH -gt $LONGEST ] || BATCH=$((LONGEST + 1))',
    command(launch, {
      'prepared-data': `${folder}/prepared`,
      'validation-source': `${textOf(model)}/dev.src`,
      'validation-target': `${textOf(model)}/dev.trg`,
      'shared-vocab': '',
      'max-seq-len': '$LONGEST',
      output: `${folder}/model`,
      ...(parent && { params: `${parent}/model/${SOCKEYE_WEIGHTS}` }),
      'num-layers': `${architecture.encoderLayers}:${architecture.decoderLayers}`,
      'transformer-model-size': architecture.width,
      'transformer-attention-heads': architecture.heads,
      'transformer-feed-forward-num-hidden': architecture.feedForward,
      'transformer-activation-type': both(architecture.activation === 'swish' ? 'swish1' : 'relu'),
      'transformer-dropout-attention': both(dropout.attention),
      'transformer-dropout-act': both(dropout.activation),
      'transformer-dropout-prepost': both(dropout.residual),
      'label-smoothing': training.labelSmoothing,
      'label-smoothing-impl': 'torch',
      'batch-type': 'word',
      'batch-size': '$BATCH',
      'batch-sentences-multiple-of': 1,
      'optimizer-betas': `${adam.beta1}:${adam.beta2}`,
      'optimizer-eps': adam.epsilon,
      ...scheduleFlags(training),
      'max-updates': training.steps,
      'checkpoint-interval': training.validateEvery,
      'max-num-checkpoint-not-improved': training.patience,
      'decode-and-evaluate': 0,
      'keep-last-params': 2,
      'quiet-secondary-workers': '',
      seed: '$SEED',
    }),
    '[ $MACHINE -eq 0 ] || exit 0',
    `cp -L ${[SOCKEYE_CONFIG, SOCKEYE_VOCABULARY, SOCKEYE_WEIGHTS].map((file) => `${folder}/model/${file}`).join(' ')} ${kept}/`,
  );
}

export function testScript({ folder }: ClusterModel, systems: readonly ClusterSystem[]): string {
  const commands = systems.flatMap(({ folder: system, beam, parts }) => [
    `mkdir -p ${RESULTS}/outputs/${system}`,
    ...parts.flatMap(({ name, scored }) => {
      const [input, output] = [`test/${system}/${name}`, `${RESULTS}/outputs/${system}/${name}`];
      const translate = command('sockeye-translate $DEVICE', {
        models: `${folder}/model`,
        input: `${input}.src`,
        output: `${output}.out`,
        ...searchFlags(beam),
      });
      const score = command('sockeye-score $DEVICE', {
        model: `${folder}/model`,
        source: `${input}.candidates.src`,
        target: `${input}.candidates.trg`,
        output: `${output}.scores`,
        // Sums of log-probabilities, at full precision.
        'length-penalty-alpha': 0,
        tf32: 'false',
        'no-logfile': '',
      });
      return scored ? [translate, score] : [translate];
    }),
  ]);
  return script(...commands);
}

export function clusterReadme(notes: readonly string[]): string {
  return `# A Segue study for Sockeye 3

With Python 3.9 to 3.11:

${SOCKEYE_INSTALL.map((line) => `    ${line}`).join('\n')}
    PROCESSES=8 sh run.sh                  # one machine with 8 GPUs
    PROCESSES=2 DEVICE=--use-cpu sh run.sh # no GPU

Run again, it resumes. When it ends, bring the folder \`${RESULTS}\` back: drop it on Segue's Models page, or run
\`segue cluster import ${RESULTS} --out DIR\`.

On several machines that share this folder, take the models in order. Run a model's \`prepare.sh\` once, then its
\`train.sh\` on every machine with MACHINES, MACHINE and MASTER set (see \`settings.sh\`), then its \`test.sh\` once.

\`data\` and \`test\` are already cut into tokens, with their context joined on, in windows of up to ${MAX_WINDOW_TOKENS} tokens.
You may change any setting in a \`train.sh\` but the vocabulary, the weight tying and the kinds of layer.
${notes.map((note) => `\n- ${note}`).join('')}
`;
}
