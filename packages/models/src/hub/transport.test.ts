import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { type MockHub, MODEL, startHub } from '../../fixtures/mock-hub.ts';
import { resolveModel } from './resolve.ts';

const WEIGHTS = 'model.safetensors';

const namesIn = (hub: MockHub) => readdirSync(join(hub.env.HF_HOME, 'hub/models--tiny--bert'));

async function expectDownload(hub: MockHub, env: NodeJS.ProcessEnv = {}): Promise<void> {
  const { folder } = await resolveModel(MODEL, { env: { ...hub.env, ...env }, retryMilliseconds: 1 });
  expect(hub.files.get(WEIGHTS)?.equals(readFileSync(join(folder, WEIGHTS)))).toBe(true);
}

describe('retries', () => {
  test('outlast a busy server and a dropped connection', async () => {
    const hub = await startHub('bert');
    const answers = [429, 503, 'drop'];
    hub.sendWeights = (response, bytes) => {
      const answer = answers.shift() ?? 200;
      if (typeof answer === 'string') response.destroy();
      else response.writeHead(answer).end(answer === 200 ? bytes : '');
    };
    await expectDownload(hub);
    expect(answers).toEqual([]);
  });

  test('go on from the last byte that came', async () => {
    const hub = await startHub('bert');
    const starts: number[] = [];
    hub.sendWeights = (response, bytes) => {
      const start = Number(/\d+/.exec(response.req.headers.range ?? '0')?.[0]);
      const range = `bytes ${start}-${bytes.length - 1}/${bytes.length}`;
      response.writeHead(start > 0 ? 206 : 200, { 'content-length': bytes.length - start, 'content-range': range });
      if (starts.push(start) > 2) response.end(bytes.subarray(start));
      else response.write(bytes.subarray(start, start + 1000), () => response.socket?.end());
    };
    await expectDownload(hub);
    expect(starts).toEqual([0, 1000, 2000]);
  });

  test('are not spent on a refusal', async () => {
    const hub = await startHub('bert');
    hub.status = 403;
    await expect(expectDownload(hub)).rejects.toThrow(/answered 403/);
    expect(hub.requests).toHaveLength(1);
  });
});

describe('a proxy', () => {
  /** Records each tunnel that is asked for, and opens those to this machine. */
  async function startProxy() {
    const tunnels: string[] = [];
    const server = createServer().listen(0, '127.0.0.1');
    server.on('connect', ({ url = '' }, socket) => {
      tunnels.push(url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(socket, connect(Number(url.split(':')[1]), '127.0.0.1'), socket, () => undefined);
    });
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    return { tunnels, address: `127.0.0.1:${z.object({ port: z.number() }).parse(server.address()).port}` };
  }

  test('carries the requests to the hub and to its storage, unless NO_PROXY names them', async () => {
    const { tunnels, address } = await startProxy();
    await expectDownload(await startHub('bert'), { HTTP_PROXY: address, no_proxy: 'localhost,127.0.0.1' });
    expect(tunnels).toEqual([]);
    await expectDownload(await startHub('bert'), { HTTP_PROXY: address });
    expect(new Set(tunnels).size).toBe(2);
  });

  test('in HTTPS_PROXY is asked for an https hub', async () => {
    const [hub, { tunnels, address }] = [await startHub('bert'), await startProxy()];
    const { host } = new URL(hub.env.HF_ENDPOINT);
    // The mock speaks no TLS, so the handshake fails beyond the tunnel.
    const env = { HF_ENDPOINT: `https://${host}`, HTTPS_PROXY: `http://${address}` };
    await expect(expectDownload(hub, env)).rejects.toThrow(/Cannot reach .*HTTPS_PROXY/s);
    expect(new Set(tunnels)).toEqual(new Set([host]));
  });

  test('that is mistyped is refused without showing its password', async () => {
    const failure = expectDownload(await startHub('bert'), { HTTPS_PROXY: 'http://me:hidden@127.0.0.1:port' });
    await expect(failure).rejects.toThrow(/^(?!.*hidden)HTTPS_PROXY and HTTP_PROXY must be/);
  });
});

describe('another process', () => {
  function downloadInChild(hub: MockHub) {
    const script = `
      import { resolveModel } from ${JSON.stringify(join(import.meta.dirname, 'resolve.ts'))};
      await resolveModel('${MODEL}', { env: JSON.parse(process.argv[1]) });`;
    const flags = ['--conditions=medalist-source', '--import=tsx', '--input-type=module', '--eval', script];
    const child = spawn(process.execPath, [...flags, JSON.stringify(hub.env)], { stdio: 'inherit' });
    onTestFinished(() => void child.kill());
    return child;
  }

  test('in mid-download is left alone, and once it is killed its part is cleared', async () => {
    const hub = await startHub('bert');
    const child = downloadInChild(hub);
    await new Promise(
      (resolve) => (hub.sendWeights = (response, bytes) => response.write(bytes.subarray(0, 10), resolve)),
    );
    hub.sendWeights = undefined;
    await expectDownload(hub);
    expect(namesIn(hub)).toContainEqual(expect.stringContaining('partial'));
    child.kill('SIGKILL');
    await once(child, 'exit');
    await expectDownload(hub);
    expect(namesIn(hub)).toEqual(['.no_exist', 'blobs', 'refs', 'snapshots']);
  });
});
