import { phoneOf } from '../support/calls.js';
import { expect, test } from './fixtures.js';

test.use({ flags: ['--demo', '--image-hosts', 'Pictures.example'] });

const PIXEL = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>';

/** Resolves to the bytes of a short, real video. */
async function record() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 36 });
  const stream = canvas.captureStream();
  const recorder = new MediaRecorder(stream, { mimeType: 'video/webm' });
  const parts = [];
  recorder.ondataavailable = ({ data }) => parts.push(data);
  recorder.start();
  for (let frame = 0; frame < 30; frame++) {
    canvas.getContext('2d').fillRect(frame, 0, 1, 36);
    await new Promise(requestAnimationFrame);
  }
  await new Promise((resolve) => ((recorder.onstop = resolve), recorder.stop()));
  return [...new Uint8Array(await new Blob(parts).arrayBuffer())];
}

test('a recording plays on a click and gets no token, the operator’s pictures load at once, and other kinds say so', async ({
  pair,
}) => {
  const { ann, otto, open } = pair;
  const chat = await open();
  const video = Buffer.from(await chat.page.evaluate(record));
  const requests = [];
  await chat.page.route('https://files.example/**', (route) => {
    requests.push(route.request().headers());
    return route.fulfill({ body: video, contentType: 'video/webm' });
  });
  await chat.page.route('https://pictures.example/**', (route) =>
    route.fulfill({ body: PIXEL, contentType: 'image/svg+xml' }),
  );
  const recording =
    '<URIObject type="Video.2/CallRecording.1" uri="https://files.example/a.webm"><Title>Stand-up &lt;b&gt;</Title></URIObject>';
  await otto.send(ann.id, 'https://pictures.example/a.png');
  await otto.send(ann.id, '<location latitude="1" longitude="2">Kew</location>', {
    messagetype: 'RichText/Location',
  });
  await otto.send(ann.id, recording, { messagetype: 'RichText/Media_CallRecording' });

  await expect(chat.part('picture')).toHaveJSProperty('naturalWidth', 40);
  await expect(chat.texts.nth(1)).toHaveText('This kind of message can’t be shown here');
  await expect(chat.part('play-recording')).toContainText('Stand-up <b>');
  expect(requests).toEqual([]);
  await chat.part('play-recording').press('Enter');
  await expect
    .poll(() => chat.part('recording').evaluate((player) => player.currentTime > 0 && player.videoWidth))
    .toBe(64);
  expect(JSON.stringify(requests)).not.toContain(ann.token);
});

test('a missed call is a line and an unread conversation, and no message’s toast', async ({
  pair,
  site,
  person,
}) => {
  const { ann, otto } = pair;
  const chat = await (
    await person()
  ).open(site(`<swc-recents token="${ann.token}" style="height:300px"></swc-recents><swc-chat></swc-chat>`));
  await chat.online();
  const phone = phoneOf(otto);
  await phone.leave((await phone.call(ann.id)).id);
  const row = chat.page.locator('[part~=conversation]');
  await expect(row).toContainText('Missed call');
  await expect(row.locator('[part~=unread]')).toHaveText('1');
  await otto.send(ann.id, 'Call me back');
  await expect(chat.page.locator('[part~=toast-text]')).toHaveText(['Call me back']);
  await row.click();
  await expect(chat.part('system-message')).toContainText('Missed call');
  await expect(row.locator('[part~=unread]')).toHaveCount(0);
});
