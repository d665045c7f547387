import { action, computedStruct, makeObservable, observableRef } from 'mobx';
import type { Device, DeviceKind, Media, Source } from '../../platform/media.ts';
import type { Shelf } from '../../platform/shelf.ts';
import type { Tracks } from '../../realtime/calls/peer-link.ts';
import { captureProblem, type CallProblem } from '../../rules/call-problem.ts';
import type { Sending } from '../../rules/call.ts';

const CHOICES_KEY = 'devices';
const SOURCES = ['microphone', 'camera', 'screen'] as const;

type BySource<T> = Partial<Record<Source, T>>;

export interface LocalMediaParts {
  media: Media;
  shelf: Shelf;
  /** Of the camera's picture. */
  height: number;
  ended: AbortSignal;
  report(problem: CallProblem): void;
}

/** The user's own devices during one call. When it ends they all stop, even one that is granted later. */
export class LocalMedia {
  tracks: Tracks = {};
  isMuted = false;
  /** The browser has been asked, and may be asking the user. */
  pending: BySource<Promise<void>> = {};
  /** Why a source that is wanted is off. It is tried again when a device or a permission changes. */
  problems: BySource<CallProblem> = {};
  devices: Device[] = [];
  /** Remembered between calls. */
  choices: Partial<Record<DeviceKind, string>>;

  constructor(private readonly parts: LocalMediaParts) {
    this.choices = parts.shelf.get(CHOICES_KEY) ?? {};
    makeObservable<this, 'settle' | 'setDevices'>(this, {
      tracks: observableRef,
      isMuted: observableRef,
      pending: observableRef,
      problems: observableRef,
      devices: observableRef,
      choices: observableRef,
      sending: computedStruct,
      setMuted: action,
      choose: action,
      settle: action,
      setDevices: action,
    });
    parts.ended.addEventListener('abort', () => SOURCES.forEach((source) => this.turnOff(source)));
  }

  get sending(): Sending {
    const { microphone, camera, screen } = this.tracks;
    return {
      microphone: microphone !== undefined && !this.isMuted,
      camera: camera !== undefined,
      screen: screen !== undefined,
    };
  }

  get canShareScreen(): boolean {
    return this.parts.media.canShareScreen();
  }

  /** Call it once it is known that the browser has devices at all. */
  watchDevices(): void {
    const unwatch = this.parts.media.watchDevices(() => {
      for (const source of ['microphone', 'camera'] as const)
        if (this.problems[source]) void this.turnOn(source, 'quietly');
      void this.listDevices();
    });
    this.parts.ended.addEventListener('abort', unwatch);
  }

  /** Resolves once it is on, has failed, or is no longer wanted. */
  turnOn(source: Source, manner?: 'quietly'): Promise<void> {
    if (this.parts.ended.aborted) return Promise.resolve();
    // Some phones cannot open a second camera while the first is open.
    this.tracks[source]?.stop();
    const attempt: Promise<void> = this.capture(source).then(
      (track) => (this.pending[source] === attempt ? this.adopt(source, track) : track.stop()),
      (error: unknown) => {
        if (this.pending[source] !== attempt) return;
        const problem = captureProblem(source, Object(error).name);
        // Closing the browser's list of screens is a choice, and no fault.
        const isChoice = source === 'screen' && problem.kind === 'permission-refused';
        this.settle(source, { problem: isChoice ? undefined : problem });
        if (!isChoice && !manner) this.parts.report(problem);
      },
    );
    this.settle(source, { pending: attempt, problem: manner && this.problems[source] });
    return attempt;
  }

  turnOff(source: Source): void {
    this.tracks[source]?.stop();
    this.settle(source, {});
  }

  /** The microphone stays open while it is muted, so that unmuting is instant. */
  setMuted(isMuted: boolean): void {
    const { microphone } = this.tracks;
    this.isMuted = isMuted;
    if (microphone) microphone.enabled = !isMuted;
    else if (!isMuted && !this.pending.microphone) void this.turnOn('microphone');
  }

  choose(kind: DeviceKind, deviceId: string): void {
    this.choices = { ...this.choices, [kind]: deviceId };
    this.parts.shelf.set(CHOICES_KEY, this.choices);
    if (kind !== 'speaker' && (this.tracks[kind] ?? this.pending[kind] ?? this.problems[kind]))
      void this.turnOn(kind);
  }

  /** The id of the device that is in use, or would be. */
  deviceInUse(kind: DeviceKind): string | undefined {
    const ofKind = this.devices.filter((device) => device.kind === kind).map((device) => device.id);
    const open = kind === 'speaker' ? undefined : this.tracks[kind]?.getSettings().deviceId;
    return [open, this.choices[kind], ofKind[0]].find((id) => id !== undefined && ofKind.includes(id));
  }

  /** The device that was chosen last time may have been unplugged since. */
  private async capture(source: Source): Promise<MediaStreamTrack> {
    const { media, height } = this.parts;
    const deviceId = source === 'screen' ? undefined : this.choices[source];
    return media.capture(source, { deviceId, height }).catch((error: unknown) => {
      if (!deviceId || captureProblem(source, Object(error).name).kind !== 'no-device') throw error;
      return media.capture(source, { height });
    });
  }

  private adopt(source: Source, track: MediaStreamTrack): void {
    if (source === 'microphone') track.enabled = !this.isMuted;
    // The browser's own button ends a shared screen. A device ends when it is unplugged, and another may do.
    track.addEventListener('ended', () => {
      if (this.tracks[source] !== track) return;
      if (source === 'screen') this.turnOff(source);
      else void this.turnOn(source);
    });
    this.settle(source, { track });
    void this.listDevices();
  }

  private async listDevices(): Promise<void> {
    this.setDevices(await this.parts.media.devices().catch(() => []));
  }

  private setDevices(devices: Device[]): void {
    this.devices = devices;
  }

  private settle(
    source: Source,
    now: { track?: MediaStreamTrack; pending?: Promise<void>; problem?: CallProblem },
  ): void {
    this.tracks = { ...this.tracks, [source]: now.track };
    this.pending = { ...this.pending, [source]: now.pending };
    this.problems = { ...this.problems, [source]: now.problem };
  }
}
