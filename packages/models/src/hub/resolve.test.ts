import { readdirSync, readFileSync, readlinkSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { copyModel, fixture, scratchFolder } from '../../fixtures/folders.ts';
import { COMMIT, type MockHub, MODEL, startHub } from '../../fixtures/mock-hub.ts';
import type { DownloadProgress } from './client.ts';
import { resolveModel } from './resolve.ts';

const cacheOf = (hub: MockHub) => join(hub.env.HF_HOME, 'hub', 'models--tiny--bert');
const downloadsOf = (hub: MockHub) => new Set(hub.requests.filter((r) => r.method === 'GET').map((r) => r.file));

describe('a folder', () => {
  test('is found from the base folder, and wins over a hub name', async () => {
    const hub = await startHub('bert');
    const folder = fixture('bert');
    const model = await resolveModel('bert', { baseFolder: fixture(), env: hub.env });
    expect(model).toEqual({ folder, name: folder, revision: null });
    expect(hub.requests).toEqual([]);
  });

  test('that is mistyped, a file or incomplete is named, and the hub is not asked', async () => {
    const hub = await startHub('bert');
    const options = { env: hub.env, baseFolder: scratchFolder() };
    for (const path of ['./bert', '../no-such-bert', 'a/b/c', 'bert/', join(options.baseFolder, 'bert')]) {
      await expect(resolveModel(path, options)).rejects.toThrow(/There is no folder .* not a hub name/);
    }
    await expect(resolveModel(fixture('bert', 'config.json'), options)).rejects.toThrow(/is a file/);
    await expect(resolveModel('.', options)).rejects.toThrow(/has no config.json/);
    const folder = copyModel('bert');
    rmSync(join(folder, 'model.safetensors'));
    await expect(resolveModel(folder, options)).rejects.toThrow(/lacks weights/);
    expect(hub.requests).toEqual([]);
  });
});

describe('a download', () => {
  test("fetches only what is needed into Python's cache layout, and reports progress", async () => {
    const hub = await startHub('bert', 'bert-bin');
    const progress: DownloadProgress[] = [];
    const model = await resolveModel(MODEL, { env: hub.env, onProgress: (event) => progress.push(event) });
    expect(model).toEqual({ folder: join(cacheOf(hub), 'snapshots', COMMIT), name: MODEL, revision: COMMIT });
    expect(readFileSync(join(cacheOf(hub), 'refs', 'main'), 'utf8')).toBe(COMMIT);
    const needed = ['config.json', 'model.safetensors', 'vocab.txt'];
    expect(readdirSync(model.folder)).toEqual(needed);
    expect(downloadsOf(hub)).toEqual(new Set(needed));
    for (const file of needed) {
      const bytes = readFileSync(join(model.folder, file));
      expect(hub.files.get(file)?.equals(bytes)).toBe(true);
      expect(readlinkSync(join(model.folder, file))).toMatch(/^\.\.\/\.\.\/blobs\/[0-9a-f]{40,64}$/);
      expect(progress).toContainEqual({ file, bytes: 0, total: bytes.length });
      expect(progress).toContainEqual({ file, bytes: bytes.length, total: bytes.length });
    }
  });

  test.each(['tinybert', 'bert-sharded', 'bert-bin-sharded'])('of %s is used again with no request', async (name) => {
    const hub = await startHub(name);
    const model = await resolveModel(MODEL, hub);
    expect(readdirSync(model.folder).sort()).toEqual([...hub.files.keys()].sort());
    hub.requests.length = 0;
    expect(await resolveModel(MODEL, hub)).toEqual(model);
    expect(hub.requests).toEqual([]);
  });

  test('works twice at once', async () => {
    const hub = await startHub('bert');
    const [first, second] = await Promise.all([resolveModel(MODEL, hub), resolveModel(MODEL, hub)]);
    expect(first).toEqual(second);
    expect(readdirSync(join(cacheOf(hub), 'blobs'))).toHaveLength(3);
  });

  test('completes a partial snapshot with only what it lacks', async () => {
    const hub = await startHub('bert');
    hub.files.set('tokenizer_config.json', Buffer.from('{"do_lower_case": false}'));
    const { folder } = await resolveModel(MODEL, hub);
    rmSync(realpathSync(join(folder, 'tokenizer_config.json')));
    hub.requests.length = 0;
    await resolveModel(MODEL, hub);
    expect(downloadsOf(hub)).toEqual(new Set(['tokenizer_config.json']));
    expect(readFileSync(join(folder, 'tokenizer_config.json'), 'utf8')).toContain('do_lower_case');
  });

  test.each<[string, (response: ServerResponse, bytes: Buffer) => void, RegExp]>([
    ['corrupt', (response, bytes) => response.end(Buffer.alloc(bytes.length)), /does not match its checksum/],
    ['short', (response, bytes) => response.end(bytes.subarray(0, 10)), /gave 10 bytes in place of/],
    ['long', (response, bytes) => response.end(Buffer.concat([bytes, bytes])), /bytes in place of/],
    ['broken off', (response, bytes) => response.write(bytes.subarray(0, 10), () => response.destroy()), /broke off/],
    ['refused', (response) => response.writeHead(503).end(), /answered 503 .* Try again later/],
  ])('that is %s leaves nothing in use, and works the next time', async (_, send, message) => {
    const hub = await startHub('bert');
    hub.sendWeights = send;
    await expect(resolveModel(MODEL, { ...hub, retryMilliseconds: 1 })).rejects.toThrow(message);
    expect(readdirSync(cacheOf(hub))).toEqual(['.no_exist', 'blobs', 'snapshots']);
    expect(readdirSync(join(cacheOf(hub), 'blobs'))).toHaveLength(2);
    expect(readdirSync(join(cacheOf(hub), 'snapshots', COMMIT))).toEqual(['config.json', 'vocab.txt']);
    hub.sendWeights = undefined;
    expect(readdirSync((await resolveModel(MODEL, hub)).folder)).toContain('model.safetensors');
  });

  test('stops on a signal, and leaves no partial file', async () => {
    const hub = await startHub('bert');
    hub.sendWeights = (response, bytes) => response.write(bytes.subarray(0, 10));
    const controller = new AbortController();
    const onProgress = ({ bytes }: DownloadProgress) => bytes === 10 && controller.abort(new Error('Stopped.'));
    const download = resolveModel(MODEL, { env: hub.env, onProgress, signal: controller.signal });
    await expect(download).rejects.toThrow(/^Stopped.$/);
    expect(readdirSync(join(cacheOf(hub), 'blobs'))).toHaveLength(2);
  });

  test('of DeBERTa-v3 takes its spm.model and pytorch_model.bin', async () => {
    const hub = await startHub('deberta');
    hub.files.delete('vocab.txt');
    hub.files.set('spm.model', Buffer.from('pieces'));
    await resolveModel(MODEL, hub);
    expect([...downloadsOf(hub)]).toEqual(expect.arrayContaining(['spm.model', 'pytorch_model.bin']));
  });

  test('of an unsupported model stops before the weights', async () => {
    const hub = await startHub('bert');
    hub.files.set('config.json', Buffer.from('{"model_type": "gpt2"}'));
    await expect(resolveModel(MODEL, hub)).rejects.toThrow(/model_type "gpt2"/);
    expect(downloadsOf(hub)).toEqual(new Set(['config.json']));
  });

  test.each([
    ['vocab.txt', /neither tokenizer.json nor vocab.txt/],
    ['model.safetensors.index.json', /neither model.safetensors nor pytorch_model.bin/],
    ['model-00002-of-00003.safetensors', /lacks model-00002-of-00003.safetensors/],
  ])('of a model without %s says so', async (file, message) => {
    const hub = await startHub('bert-sharded');
    hub.files.delete(file);
    await expect(resolveModel(MODEL, hub)).rejects.toThrow(message);
  });
});

describe('access', () => {
  test('the token goes to the hub and never to the storage that it redirects to', async () => {
    const hub = await startHub('bert');
    writeFileSync(join(hub.env.HF_HOME, 'token'), 'test-token\n');
    await resolveModel(MODEL, hub);
    const sentTo = (host: string) => new Set(hub.requests.filter((r) => r.host === host).map((r) => r.authorization));
    expect(sentTo('hub')).toEqual(new Set(['Bearer test-token']));
    expect(sentTo('storage')).toEqual(new Set([undefined]));
  });

  test.each([
    [401, undefined, /answered 401 .* no folder .*tiny\/bert\. Check the spelling.* set HF_TOKEN/],
    [403, 'test-token', /answered 403 .* gated, check that your token/],
    [404, undefined, /answered 404 .* no folder .* Check the spelling/],
    [429, undefined, /answered 429 .* Try again later/],
    [200, undefined, /as a model hub does. Check HF_ENDPOINT/],
  ])('a bare %i comes with a remedy', async (status, token, message) => {
    const hub = await startHub('bert');
    hub.status = status;
    const options = { env: { ...hub.env, HF_TOKEN: token }, retryMilliseconds: 1 };
    await expect(resolveModel(MODEL, options)).rejects.toThrow(message);
  });

  test('an unreachable hub is named, with the reason', async () => {
    const hub = await startHub('bert');
    hub.stop();
    await expect(resolveModel(MODEL, hub)).rejects.toThrow(/Cannot reach .*ECONNREFUSED.*HF_HUB_OFFLINE=1/);
  });

  test('a cache that cannot be written is named', async () => {
    const hub = await startHub('bert');
    writeFileSync(join(hub.env.HF_HOME, 'hub'), 'A file is in the way.');
    await expect(resolveModel(MODEL, hub)).rejects.toThrow(/Cannot store tiny\/bert in .* set HF_HOME/);
  });

  test('offline, the cache is used as it is, or what it lacks is named', async () => {
    const hub = await startHub('bert');
    const offline = { env: { ...hub.env, HF_HUB_OFFLINE: '1' } };
    await expect(resolveModel(MODEL, offline)).rejects.toThrow(/HF_HUB_OFFLINE is set.* lacks all files of tiny\/bert/);
    expect(hub.requests).toEqual([]);
    const model = await resolveModel(MODEL, hub);
    hub.requests.length = 0;
    rmSync(join(cacheOf(hub), '.no_exist'), { recursive: true }); // As Python's snapshot_download leaves it.
    expect(await resolveModel(MODEL, offline)).toEqual(model);
    rmSync(join(model.folder, 'model.safetensors'));
    await expect(resolveModel(MODEL, offline)).rejects.toThrow(/lacks the weights/);
    expect(hub.requests).toEqual([]);
  });
});
