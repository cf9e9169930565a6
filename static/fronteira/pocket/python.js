// The page's side of python-worker.js. A request that comes while Python is starting waits for it.

import { isLight, language } from "./settings.js";

const worker = new Worker(new URL("python-worker.js", import.meta.url), { type: "module" });

function send(method, fields) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ method, fields }, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      "error" in data ? reject(new Error(data.error)) : resolve(data.result);
    };
  });
}

export const started = new Promise((resolve, reject) => {
  worker.onerror = reject;
  const sizes = JSON.parse(document.documentElement.dataset.sizes);
  const onThePhone = Boolean(navigator.serviceWorker?.controller);
  send("start", { address: new URL(".", location).href, sizes, onThePhone }).then(resolve, reject);
});

// Or the other downloads' progress would hide the message that one has failed.
started.catch(() => worker.terminate());

/** Have `progress` told the step of Python's start, and how many parts in a hundred are done. */
export const watchTheStart = (progress) => (worker.onmessage = ({ data }) => progress(data.step, data.percent));

/** Return a request with all that its answer depends on. */
export const inFull = (request) => ({ ...request, language: language(), light: isLight() });

/** Answer a request, once what it changes is stored. */
export const ask = (request) => started.then(() => send("answer", inFull(request)));

/** Return the next call to make to a server, given the reply to the last one. */
export const nextCall = async (reply) => (await send("next_call", { reply, language: language() })).call;
