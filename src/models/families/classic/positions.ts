import { keep, type Tensor2D } from '@tensorflow/tfjs-core';
import { uploadMatrix } from '../../../engine/tensors';

/** [positions, width]: all sines, then all cosines, as in Sockeye and Marian. */
function sinusoids(positions: number, width: number): Float32Array {
  const half = width / 2;
  return Float32Array.from({ length: positions * width }, (_, index) => {
    const [position, column] = [Math.floor(index / width), index % width];
    const angle = position / 10_000 ** ((column % half) / half);
    return column < half ? Math.sin(angle) : Math.cos(angle);
  });
}

export class Positions {
  private kept?: Tensor2D;

  constructor(private readonly width: number) {}

  /** [at least `length`, width]. It grows as needed, so no sentence is too long. */
  table(length: number): Tensor2D {
    if (this.kept && this.kept.shape[0] >= length) return this.kept;
    this.dispose();
    const rows = Math.max(256, 2 ** Math.ceil(Math.log2(length)));
    return (this.kept = keep(uploadMatrix(sinusoids(rows, this.width), this.width)));
  }

  dispose(): void {
    this.kept?.dispose();
  }
}
