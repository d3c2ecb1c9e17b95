// Catches what a press on a row's control leads to, so that no window opens and nothing lands among the person's
// downloads. A request that is not a GET waits here until the worker has judged it. It acts only under the guard.
import { isGuarding, parametersOf, pastGuard } from './guard.js';
import { patch } from './patch.js';
import { describeRequest } from './replies.js';

const PART_BYTES = 1 << 19;
const SAME_TAB = /^(|_self|_parent|_top)$/i;

/**
 * @typedef {object} Watch
 * @property {boolean} wantsFile
 * @property {{ method: string, url: string, parameters: string[][], settle: (passes: boolean) => void }[]} held
 * @property {Map<string, Blob>} blobs A page may revoke an address as soon as it has clicked it.
 * @property {number} underWay
 * @property {string} [address]
 * @property {string} [route]
 * @property {{ blob: Blob, name: string, disposition: string }} [file]
 * @property {boolean} [failed]
 */

/** @type {Watch | undefined} */
let latest;
const watching = () => (isGuarding() ? latest : undefined);
const reads = (/** @type {unknown} */ method) => /^(get|head|options)$/i.test(String(method));

/** @type {(watch: Watch, method: unknown, address: unknown, body: unknown) => Promise<boolean>} */
function hold(watch, method, address, body) {
  const request = describeRequest(address, body);
  const parameters = [...parametersOf(request)];
  return new Promise((settle) => watch.held.push({ method: String(method), url: request.url, parameters, settle }));
}

/** @type {(watch: Watch, reply: Promise<Response>, name?: string) => Promise<void>} */
async function receive(watch, reply, name) {
  watch.underWay++;
  try {
    const response = await reply;
    const disposition = name === undefined ? (response.headers.get('content-disposition') ?? '') : 'attachment';
    if (response.ok) watch.file = { blob: await response.blob(), name: name ?? '', disposition };
    else watch.failed = true;
  } catch {
    watch.failed = true;
  }
  watch.underWay--;
}

/** @type {(watch: Watch, address: unknown, name?: string | null) => void} */
function depart(watch, address, name) {
  const url = (address ? URL.parse(String(address), document.baseURI)?.href : '') ?? '';
  const blob = watch.blobs.get(url);
  if (blob) watch.file = { blob, name: name ?? '', disposition: 'attachment' };
  else if (/^(blob|data):/.test(url)) receive(watch, fetch(url), name ?? '');
  else if (/^https?:/.test(url)) watch.address = url;
}

/** @type {(watch: Watch, form: HTMLFormElement, button: HTMLElement | null) => Promise<void>} */
async function submit(watch, form, button) {
  const setting = (/** @type {string} */ name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const [url, data] = [new URL(setting('action') || location.href, document.baseURI), new FormData(form, button)];
  const encoded = new URLSearchParams([...data].map(([name, value]) => [name, String(value)]));
  if (!/^post$/i.test(setting('method') ?? '')) return depart(watch, Object.assign(url, { search: String(encoded) }));
  const body = /multipart/i.test(setting('enctype') ?? '') ? data : encoded;
  if (!watch.wantsFile || !(await hold(watch, 'post', url, encoded))) return;
  await receive(
    watch,
    pastGuard(() => fetch(url, { method: 'post', body, mode: 'same-origin' })),
  );
}

/**
 * What `window.open` gives. A page may open an empty window, and send it somewhere once it knows where.
 * @param {Watch} watch
 */
function standIn(watch) {
  const go = (/** @type {unknown} */ address) => depart(watch, address);
  const place = Object.defineProperty({ assign: go, replace: go }, 'href', { set: go });
  const idle = Object.fromEntries(['focus', 'blur', 'close', 'postMessage'].map((name) => [name, () => {}]));
  const own = { ...idle, closed: false, document: document.implementation.createHTMLDocument() };
  return Object.defineProperty(own, 'location', { get: () => place, set: go });
}

/** @param {Event} event */
function onClick(event) {
  const [watch, link] = [watching(), event.composedPath().find((own) => own instanceof HTMLAnchorElement)];
  // The others are navigations.
  if (!watch || !link || event.defaultPrevented || (SAME_TAB.test(link.target) && !link.hasAttribute('download')))
    return;
  event.preventDefault();
  depart(watch, link.href, link.download);
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const [watch, form] = [watching(), /** @type {HTMLFormElement} */ (event.target)];
  if (!watch || event.defaultPrevented || form.getAttribute('method') === 'dialog') return;
  event.preventDefault();
  submit(watch, form, event.submitter);
}

/** @param {any} event */
function onNavigate(event) {
  const [watch, { url, sameDocument }] = [watching(), event.destination];
  if (!watch || event.formData || /traverse|reload/.test(event.navigationType)) return;
  if (sameDocument) return void (event.navigationType === 'push' && (watch.route = url));
  event.preventDefault();
  depart(watch, url, event.downloadRequest);
}

/** @param {MutationRecord[]} changes */
function onFrames(changes) {
  const watch = watching();
  for (const frame of changes.flatMap(({ type, target, addedNodes }) =>
    type === 'attributes' ? target : [...addedNodes],
  )) {
    if (!watch?.wantsFile || !(frame instanceof HTMLIFrameElement) || !/^(https?|blob):/.test(frame.src)) continue;
    depart(watch, frame.src);
    frame.src = 'about:blank';
  }
}

function holdRequests() {
  patch(window, 'fetch', {
    apply(original, self, values) {
      const [[input, options], watch] = [values, watching()];
      const request = input instanceof Request ? input : undefined;
      const method = options?.method ?? request?.method ?? 'get';
      const send = () => Reflect.apply(original, self, values);
      if (!watch || reads(method)) return send();
      return Promise.resolve(options?.body ?? request?.clone().text())
        .then((body) => hold(watch, method, request?.url ?? input, body))
        .then((passes) => (passes ? pastGuard(send) : Promise.reject(new TypeError('Failed to fetch'))));
    },
  });
  /** @type {WeakMap<XMLHttpRequest, unknown[]>} */
  const opened = new WeakMap();
  patch(XMLHttpRequest.prototype, 'open', {
    apply: (original, self, values) => (opened.set(self, values), Reflect.apply(original, self, values)),
  });
  patch(XMLHttpRequest.prototype, 'send', {
    apply(original, self, values) {
      const [[method = 'get', address, isAsync = true], watch] = [opened.get(self) ?? [], watching()];
      const send = () => Reflect.apply(original, self, values);
      if (!watch || reads(method) || !isAsync) return send();
      const fail = () => ['error', 'loadend'].forEach((type) => self.dispatchEvent(new ProgressEvent(type)));
      hold(watch, method, address, values[0]).then((passes) => (passes ? pastGuard(send) : fail()));
    },
  });
}

export function catchSequels() {
  holdRequests();
  patch(window, 'open', {
    apply(original, self, values) {
      const watch = watching();
      return watch ? (depart(watch, values[0]), standIn(watch)) : Reflect.apply(original, self, values);
    },
  });
  patch(URL, 'createObjectURL', {
    apply(original, self, values) {
      const url = /** @type {string} */ (Reflect.apply(original, self, values));
      if (values[0] instanceof Blob) watching()?.blobs.set(url, values[0]);
      return url;
    },
  });
  patch(HTMLElement.prototype, 'click', {
    apply(original, self, values) {
      // The click on a link that is not in the page never reaches the window.
      if (watching() && !self.isConnected) self.addEventListener('click', onClick, { once: true });
      return Reflect.apply(original, self, values);
    },
  });
  patch(HTMLFormElement.prototype, 'submit', {
    apply(original, self, values) {
      const watch = watching();
      return watch ? void submit(watch, self, null) : Reflect.apply(original, self, values);
    },
  });
  const frames = new MutationObserver(onFrames);

  return {
    /** @param {{ wantsFile: boolean } | null} wish `null` ends the watch. */
    watchPress(wish) {
      latest?.held.splice(0).forEach(({ settle }) => settle(false));
      latest = wish ? { ...wish, held: [], blobs: new Map(), underWay: 0 } : undefined;
      frames.disconnect();
      if (wish?.wantsFile) frames.observe(document, { subtree: true, childList: true, attributeFilter: ['src'] });
      addEventListener('click', onClick);
      addEventListener('submit', onSubmit);
      Reflect.get(window, 'navigation')?.addEventListener('navigate', onNavigate);
    },
    sequel() {
      if (!latest) return null;
      const { held, address, route, file, underWay, failed } = latest;
      const told = file && {
        name: file.name,
        disposition: file.disposition,
        type: file.blob.type,
        size: file.blob.size,
      };
      return { held, address, route, file: told, underWay, failed };
    },
    /** @param {boolean[]} verdicts For the held requests, oldest first. */
    settleHeld: (verdicts) => latest?.held.splice(0, verdicts.length).forEach(({ settle }, at) => settle(verdicts[at])),
    /** @param {number} from */
    caughtPart: async (from) => (await latest?.file?.blob.slice(from, from + PART_BYTES).bytes())?.toBase64(),
    goBack: () => history.back(),
  };
}
