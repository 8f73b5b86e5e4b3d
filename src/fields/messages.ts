import { defineMessages } from '@/i18n/messages';

export const messages = defineMessages('fields', {
  topLevel: ['None (top level)', '无（顶级部门）'],
  none: ['None', '不选'],
  remove: ['Remove {{name}}', '移除 {{name}}'],
  partlyOnDevice: [
    'Only the records that this device keeps are offered. The rest need a connection.',
    '这里只列出本机保存的记录，其余记录需联网查找。',
  ],
  notOnDevice: [
    'This list is not on the device. It may still be downloading, or you may lack the permission to see it.',
    '本机没有该列表：可能仍在下载，或你没有查看权限。',
  ],
  coordinates: ['Latitude, longitude', '纬度, 经度'],
  useMyLocation: ['Use my location', '使用当前位置'],
  locating: ['Finding your location…', '正在定位…'],
  accuracy: ['Accurate to {{metres}} m', '精度 {{metres}} 米'],
  stillLocating: [
    'Still finding your location. Wait for it, or save again to go without.',
    '仍在定位。请稍候，或再次保存以跳过定位。',
  ],
  locationRefused: [
    'The browser may not tell your location. Allow it in the site’s settings, or type the place.',
    '浏览器未获准提供位置。请在网站设置中允许，或手动输入。',
  ],
  locationTimedOut: [
    'Finding your location took too long. Try again in the open, or type the place.',
    '定位超时。请到空旷处重试，或手动输入。',
  ],
  locationNeedsHttps: [
    'A browser tells its location only to a site with HTTPS. Type the place.',
    '浏览器只向 HTTPS 网站提供位置，请手动输入。',
  ],
  openMap: ['Open in the map app', '在地图应用中打开'],
  locationUnknown: [
    'The device could not find its location. Check that location is turned on, or type the place.',
    '设备未能定位。请确认已开启定位服务，或手动输入。',
  ],
});
