import { readdirSync } from 'node:fs';
import { findProgram } from '../../scripts/find-program.js';

/** How to start a browser's WebDriver server, and what to ask it for. None of them may call home. */
export interface Browser {
  command: (port: number) => string[];
  env?: Record<string, string>;
  capabilities: () => object;
}

function installed(names: string[], otherFolders?: string[]) {
  const program = findProgram(names, otherFolders);
  if (!program) throw new Error(`${names[0]} is not installed: see docs/developer/development.md`);
  return program;
}

const webkit: Browser = {
  // WebKitGTK has no headless mode.
  command: (port) => [
    installed(['xvfb-run']),
    '--auto-servernum',
    installed(['WebKitWebDriver']),
    `--port=${port}`,
  ],
  capabilities: () => ({
    'webkitgtk:browserOptions': {
      binary: installed(
        ['MiniBrowser'],
        readdirSync('/usr/lib').map((architecture) => `/usr/lib/${architecture}/webkit2gtk-4.1`),
      ),
      args: ['--automation', '--features=-SafeBrowsing,-LinkDNSPrefetch'],
    },
  }),
};

const firefox: Browser = {
  command: (port) => [installed(['geckodriver']), `--port=${port}`, '--websocket-port=0'],
  // Without this, a release of Firefox ignores `services.settings.server`.
  env: { MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
  capabilities: () => ({
    'moz:firefoxOptions': {
      binary: installed(['firefox-esr', 'firefox']),
      args: ['-headless'],
      prefs: {
        'app.normandy.enabled': false,
        'app.update.disabledForTesting': true,
        'browser.region.network.url': '',
        'datareporting.healthreport.uploadEnabled': false,
        'datareporting.policy.dataSubmissionEnabled': false,
        'dom.push.connection.enabled': false,
        'extensions.systemAddon.update.enabled': false,
        'extensions.update.enabled': false,
        'media.gmp-manager.updateEnabled': false,
        'network.captive-portal-service.enabled': false,
        'network.connectivity-service.enabled': false,
        // The server has an address, so whatever the rest of this list misses cannot find its host.
        'network.dns.disabled': true,
        'services.settings.server': 'data:,#remote-settings-dummy/v1',
        'toolkit.telemetry.enabled': false,
      },
    },
  }),
};

export const browsers = { WebKit: webkit, Firefox: firefox };
