import type { LayerNorm, LayerNormGradient } from '../../kernels';
import type { Launch } from '../program';
import type { Variants } from '../variants';
import { columnTeams, overItems, rowTeams } from './teams';

const LANES = 32;

const EACH_COLUMN = 'for (var c = lane; c < u.width; c += LANES)';

const STATISTICS = `
  let start = item * u.width;
  let size = f32(4u * u.width);
  var mean = 0.0;
  if (u.centred == 1u) {
    var sum = vec4f();
    ${EACH_COLUMN} { sum += x[start + c]; }
    mean = total(teamSum(sum, local)) / size;
  }
  var squares = vec4f();
  ${EACH_COLUMN} {
    let centred = x[start + c] - mean;
    squares += centred * centred;
  }
  let inverse = 1.0 / sqrt(total(teamSum(squares, local)) / size + u.epsilon);`;

export function layerNorm(call: LayerNorm, variant: Variants['rows']): Launch {
  const { x, gain, bias, out, rows, width, epsilon } = call;
  return overItems(rows, rowTeams(variant, LANES), {
    key: 'layer norm',
    body: `
      ${STATISTICS}
      ${EACH_COLUMN} {
        var shift = vec4f();
        if (u.hasBias == 1u) { shift = bias[c]; }
        out[start + c] = (x[start + c] - mean) * inverse * gain[c] + shift;
      }`,
    reads: { x, gain, bias },
    writes: { out },
    integers: { width: width / 4, centred: Number(call.centred), hasBias: bias ? 1 : 0 },
    floats: { epsilon },
  });
}

export function layerNormGradient(call: LayerNormGradient, variant: Variants['rows']): Launch[] {
  const { x, gain, gradient, xGradient, parameterGradients, scratch, rows, width, epsilon } = call;
  const ofInput = overItems(rows, rowTeams(variant, LANES), {
    key: 'layer norm gradient',
    body: `
      ${STATISTICS}
      if (leads) { statistics[item] = vec2f(mean, inverse); }
      var sums = vec4f();
      ${EACH_COLUMN} {
        let g = gradient[start + c] * gain[c];
        sums += vec4f(total(g) * f32(u.centred), dot(g, (x[start + c] - mean) * inverse), 0.0, 0.0);
      }
      let means = teamSum(sums, local) / size;
      ${EACH_COLUMN} {
        let unit = (x[start + c] - mean) * inverse;
        xGradient[start + c] = (gradient[start + c] * gain[c] - means.x - unit * means.y) * inverse;
      }`,
    reads: { x, gain, gradient },
    writes: { xGradient, statistics: scratch },
    types: { statistics: 'vec2f' },
    integers: { width: width / 4, centred: Number(call.centred) },
    floats: { epsilon },
  });
  if (!parameterGradients) return [ofInput];

  const ofParameters = overItems(width / 4, columnTeams(variant), {
    key: 'layer norm parameter gradients',
    body: `
      var gainSum = vec4f();
      var biasSum = vec4f();
      for (var row = lane; row < u.rows; row += LANES) {
        let g = gradient[row * u.count + item];
        let moments = statistics[row];
        gainSum += g * ((x[row * u.count + item] - moments.x) * moments.y);
        biasSum += g;
      }
      gainSum = teamSum(gainSum, local);
      biasSum = teamSum(biasSum, local);
      if (leads) {
        gainGradient[item] += gainSum;
        if (u.hasBias == 1u) { biasGradient[item] += biasSum; }
      }`,
    reads: { x, gradient, statistics: scratch },
    writes: { gainGradient: parameterGradients.gain, biasGradient: parameterGradients.bias },
    types: { statistics: 'vec2f' },
    integers: { rows, hasBias: parameterGradients.bias ? 1 : 0 },
  });
  return [ofInput, ofParameters];
}
