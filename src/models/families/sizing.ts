/** The half of a family that needs no device, so that the page can size a model without loading the engine. */

export interface ParameterShape {
  name: string;
  shape: number[];
}

export interface Sizing {
  /** Why the kernels cannot run this architecture, if they cannot. */
  fault?: string;
  /** Every parameter, by the name that it has in a model file. Matrices are [outputs, inputs]. */
  shapes: ParameterShape[];
  /** For each token in training: the floats kept for the backward pass, and those it holds at one time. */
  trainingFloats: { kept: number; working: number };
  /** The floats of one token's keys and values, in all the decoder's layers together. */
  cachedFloats: number;
}
