// TensorBoard's event files: `Event` messages of tensorflow/core/util/event.proto, each framed as a TFRecord.
import { appendFileSync, existsSync, mkdirSync, readFileSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import crc32c from 'crc-32/crc32c.js';
import protobuf from 'protobufjs';

const PROTO = `
  syntax = "proto2";
  message Value { optional string tag = 1; optional float simpleValue = 2; }
  message Summary { repeated Value value = 1; }
  message Event {
    optional double wallTime = 1;
    optional int64 step = 2;
    optional string fileVersion = 3;
    optional Summary summary = 5;
  }`;

interface Event {
  step?: number;
  fileVersion?: string;
  summary?: { value: { tag: string; simpleValue: number }[] };
}

/** A record is its length and that length's checksum, then its data and the data's checksum. */
const [LENGTH_BYTES, CHECKSUM_BYTES] = [8, 4];
const HEAD_BYTES = LENGTH_BYTES + CHECKSUM_BYTES;

function maskedChecksum(bytes: Uint8Array): number {
  const checksum = crc32c.buf(bytes);
  return (((checksum >>> 15) | (checksum << 17)) + 0xa282ead8) >>> 0;
}

function frame(data: Uint8Array): Buffer {
  const record = Buffer.alloc(HEAD_BYTES + data.length + CHECKSUM_BYTES);
  record.writeUInt32LE(data.length);
  record.writeUInt32LE(maskedChecksum(record.subarray(0, LENGTH_BYTES)), LENGTH_BYTES);
  record.set(data, HEAD_BYTES);
  record.writeUInt32LE(maskedChecksum(data), HEAD_BYTES + data.length);
  return record;
}

/** The data of each record, up to the first that a killed process or a full disk left unfinished. */
function* unframe(file: Buffer): Generator<Buffer> {
  for (let start = 0; start + HEAD_BYTES <= file.length;) {
    const data = file.subarray(start + HEAD_BYTES, start + HEAD_BYTES + file.readUInt32LE(start));
    const record = frame(data);
    if (!record.equals(file.subarray(start, start + record.length))) return;
    start += record.length;
    yield data;
  }
}

let eventType: protobuf.Type | undefined;
const typeOfEvent = () => (eventType ??= protobuf.parse(PROTO).root.lookupType('Event'));
const decode = (data: Uint8Array): Event => typeOfEvent().toObject(typeOfEvent().decode(data), { longs: Number });

/** The steps and values of one tag; none where there is no file. */
export function readScalars(path: string, tag: string): { step: number; value: number }[] {
  return Array.from(existsSync(path) ? unframe(readFileSync(path)) : [], decode).flatMap(({ step = 0, summary }) =>
    (summary?.value ?? []).filter((own) => own.tag === tag).map(({ simpleValue }) => ({ step, value: simpleValue })),
  );
}

/** A tag is `group/name`. Each group counts its own steps. */
export interface EventLog {
  add(group: string, step: number, scalars: Readonly<Record<string, number | null>>): void;
  /** Removes the first event of that group with this step or a later one, and all that was added after it. */
  rewind(group: string, step: number): void;
}

/** Continues the file if it exists. It grows in place, unlike a run's other files, because TensorBoard follows it by offset. */
export function openEventLog(path: string): EventLog {
  const written: { group: string | undefined; step: number; start: number }[] = [];
  let size = 0;

  function remember({ step = 0, summary }: Event, data: Uint8Array): void {
    written.push({ group: summary?.value[0]?.tag.split('/')[0], step, start: size });
    size += HEAD_BYTES + data.length + CHECKSUM_BYTES;
  }

  function append(event: Event): void {
    const data = typeOfEvent()
      .encode({ wallTime: Date.now() / 1000, ...event })
      .finish();
    appendFileSync(path, frame(data));
    remember(event, data);
  }

  mkdirSync(dirname(path), { recursive: true });
  if (existsSync(path)) {
    for (const data of unframe(readFileSync(path))) remember(decode(data), data);
    truncateSync(path, size);
  }
  if (size === 0) append({ fileVersion: 'brain.Event:2' });

  return {
    add(group, step, scalars) {
      const value = Object.entries(scalars).flatMap(([name, simpleValue]) =>
        simpleValue === null ? [] : [{ tag: `${group}/${name}`, simpleValue }],
      );
      if (value.length > 0) append({ step, summary: { value } });
    },
    rewind(group, step) {
      const first = written.findIndex((event) => event.group === group && event.step >= step);
      const [removed] = first < 0 ? [] : written.splice(first);
      if (removed) truncateSync(path, (size = removed.start));
    },
  };
}
