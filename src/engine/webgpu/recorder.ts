/** Records kernel calls into one compute pass, and submits them in short runs. It makes no buffer for a call. */
import type { Span } from '../kernels';
import { bindingLayout, SCRATCH, SCRATCH_FLOATS, shaderCode, type Launch, type Operand } from './program';

/** Uniforms are bound at multiples of 256 bytes. */
const SLOT_WORDS = 64;
/** Short submits let the GPU start while the rest of a step is being recorded. */
const SLOTS = 64;
/** Drivers reset a GPU that spends about two seconds on one submit; this is a small part of that on a weak one. */
const MAX_SUBMIT_COST = 2 ** 32;
const MAX_WORKGROUPS_A_SIDE = 65_535;

interface Compiled {
  pipeline: GPUComputePipeline;
  layout: GPUBindGroupLayout;
}

export class Recorder {
  dispatches = 0;
  private readonly compiled = new Map<string, Compiled>();
  private readonly integers = new Uint32Array(SLOTS * SLOT_WORDS);
  private readonly floats = new Float32Array(this.integers.buffer);
  private readonly uniforms: GPUBuffer;
  private readonly scratch: GPUBuffer;
  private readonly placeholder: GPUBuffer;
  private encoder?: GPUCommandEncoder;
  private pass?: GPUComputePassEncoder;
  private slot = 0;
  private cost = 0;

  constructor(
    private readonly gpu: GPUDevice,
    private readonly locate: (span: Span) => GPUBufferBinding,
  ) {
    const { UNIFORM, COPY_DST, STORAGE } = GPUBufferUsage;
    this.uniforms = gpu.createBuffer({ size: this.integers.byteLength, usage: UNIFORM | COPY_DST });
    this.scratch = gpu.createBuffer({ size: 4 * SCRATCH_FLOATS, usage: STORAGE });
    this.placeholder = gpu.createBuffer({ size: 16, usage: STORAGE });
  }

  get pipelines(): number {
    return this.compiled.size;
  }

  get bytes(): number {
    return this.uniforms.size + this.scratch.size + this.placeholder.size;
  }

  private compile(launch: Launch): Compiled {
    const known = this.compiled.get(launch.key);
    if (known) return known;
    const { gpu } = this;
    const layout = gpu.createBindGroupLayout({ entries: bindingLayout(launch) });
    const pipeline = gpu.createComputePipeline({
      label: launch.key,
      layout: gpu.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module: gpu.createShaderModule({ code: shaderCode(launch) }), entryPoint: 'main' },
    });
    this.compiled.set(launch.key, { pipeline, layout });
    return { pipeline, layout };
  }

  private bind(operand: Operand): GPUBufferBinding {
    if (operand === SCRATCH) return { buffer: this.scratch };
    return operand?.length ? this.locate(operand) : { buffer: this.placeholder };
  }

  /** A launch of no workgroups only compiles its pipeline. */
  dispatch(launch: Launch): void {
    const { pipeline, layout } = this.compile(launch);
    if (launch.workgroups === 0) return;
    const first = this.slot * SLOT_WORDS;
    const integers = Object.values(launch.integers);
    this.integers.set(integers, first);
    this.floats.set(Object.values(launch.floats ?? {}), first + integers.length);
    const resources = [
      { buffer: this.uniforms, offset: 4 * first, size: 4 * SLOT_WORDS },
      ...[...Object.values(launch.reads), ...Object.values(launch.writes)].map((span) => this.bind(span)),
    ];
    const entries = resources.map((resource, binding) => ({ binding, resource }));

    this.pass ??= this.commands().beginComputePass();
    this.pass.setPipeline(pipeline);
    this.pass.setBindGroup(0, this.gpu.createBindGroup({ layout, entries }));
    const height = Math.ceil(launch.workgroups / MAX_WORKGROUPS_A_SIDE);
    this.pass.dispatchWorkgroups(Math.ceil(launch.workgroups / height), height);

    this.dispatches += 1;
    this.slot += 1;
    this.cost += launch.cost ?? 0;
    if (this.slot === SLOTS || this.cost >= MAX_SUBMIT_COST) this.flush();
  }

  /** The encoder, for a copy that is to follow every kernel called so far. */
  commands(): GPUCommandEncoder {
    this.pass?.end();
    this.pass = undefined;
    return (this.encoder ??= this.gpu.createCommandEncoder());
  }

  flush(): void {
    if (!this.encoder) return;
    // The queue runs writes and submits in order, so the next submit can use the same slots.
    if (this.slot > 0) this.gpu.queue.writeBuffer(this.uniforms, 0, this.integers, 0, this.slot * SLOT_WORDS);
    this.gpu.queue.submit([this.commands().finish()]);
    this.encoder = undefined;
    this.slot = 0;
    this.cost = 0;
  }
}
