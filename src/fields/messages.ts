import { defineMessages } from '@/i18n/messages';

export const messages = defineMessages('fields', {
  topLevel: ['None (top level)', '无（顶级部门）'],
  none: ['None', '不选'],
  remove: ['Remove {{name}}', '移除 {{name}}'],
  notOnDevice: [
    'This list is not on the device. It may still be downloading, or you may lack the permission to see it.',
    '本机没有该列表：可能仍在下载，或你没有查看权限。',
  ],
  coordinates: ['Latitude, longitude', '纬度, 经度'],
  useMyLocation: ['Use my location', '使用当前位置'],
  locating: ['Finding your location…', '正在定位…'],
  accuracy: ['Accurate to {{metres}} m', '精度 {{metres}} 米'],
  locationRefused: [
    'The browser may not tell your location. Allow it in the site’s settings, or type the place.',
    '浏览器未获准提供位置。请在网站设置中允许，或手动输入。',
  ],
  locationUnknown: [
    'The device could not find its location. Try again in the open, or type the place.',
    '设备未能定位。请到空旷处重试，或手动输入。',
  ],
});
