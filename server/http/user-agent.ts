import Bowser from 'bowser';

export function deviceOf(userAgent: string) {
  const { browser, os } = Bowser.parse(userAgent || ' ');
  return {
    browser: [browser.name, browser.version?.split('.')[0]].filter(Boolean).join(' '),
    os: os.name ?? '',
  };
}
