// These run in the browser.

/** Sets `window.firstFrameMs`: from the last click until a video first shows a frame that came over a connection. */
export function timeFirstFrame() {
  const remote = new WeakSet();
  let clickedAt;
  addEventListener('click', (event) => (clickedAt = event.timeStamp), { capture: true });
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration) {
      super(configuration);
      this.addEventListener('track', ({ track }) => remote.add(track));
    }
  };
  const srcObject = Object.getOwnPropertyDescriptor(HTMLMediaElement.prototype, 'srcObject');
  window.firstFrameMs = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('No frame came')), 30_000);
    Object.defineProperty(HTMLVideoElement.prototype, 'srcObject', {
      ...srcObject,
      set(stream) {
        srcObject.set.call(this, stream);
        const isRemote = () => stream?.getVideoTracks().some((track) => remote.has(track));
        this.requestVideoFrameCallback(
          (_now, { presentationTime }) => isRemote() && resolve(presentationTime - clickedAt),
        );
      },
    });
  });
}

/** One end of a video call with no server and no view: the two tabs signal over a BroadcastChannel. */
export function barePeer(isCaller) {
  const channel = new BroadcastChannel('bare');
  const add = (tag, fields) => document.body.appendChild(Object.assign(document.createElement(tag), fields));
  const [own, other] = [
    add('video', { autoplay: true, muted: true, width: 160 }),
    add('video', { autoplay: true, width: 640 }),
  ];
  const button = add('button', { textContent: 'Go', hidden: !isCaller });
  button.part = isCaller ? 'call-button' : 'accept';
  let connection;

  function connect() {
    connection = new RTCPeerConnection();
    connection.onicecandidate = ({ candidate }) =>
      candidate && channel.postMessage({ candidate: candidate.toJSON() });
    connection.ontrack = ({ streams }) => (other.srcObject ??= streams[0]);
    for (const track of own.srcObject.getTracks()) connection.addTrack(track, own.srcObject);
  }

  async function describe() {
    await connection.setLocalDescription();
    channel.postMessage({ description: connection.localDescription.toJSON() });
  }

  button.onclick = async () => {
    own.srcObject = await navigator.mediaDevices.getUserMedia({
      audio: true,
      video: { height: 720, aspectRatio: 16 / 9 },
    });
    if (isCaller) return channel.postMessage({ isRinging: true });
    connect();
    await describe();
  };

  channel.onmessage = async ({ data: { isRinging, candidate, description } }) => {
    if (isRinging) return (button.hidden = false);
    if (candidate) return connection.addIceCandidate(candidate);
    if (isCaller) connect();
    await connection.setRemoteDescription(description);
    if (isCaller) await describe();
  };
}
