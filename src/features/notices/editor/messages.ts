import { defineMessages } from '@/i18n/messages';

export const messages = defineMessages('editor', {
  toolbar: ['Formatting', '格式'],
  heading: ['Heading', '标题'],
  subheading: ['Subheading', '小标题'],
  bold: ['Bold', '加粗'],
  italic: ['Italic', '斜体'],
  bulletList: ['Bulleted list', '项目符号列表'],
  orderedList: ['Numbered list', '编号列表'],
  blockquote: ['Quote', '引用'],
  link: ['Link', '链接'],
  address: ['Address of the link', '链接地址'],
  addressHint: ['Leave it empty to remove the link.', '留空则移除链接。'],
  badAddress: ['Enter a web address, or start with mailto: or tel:', '请输入网址，或以 mailto:、tel: 开头'],
  image: ['Add an image', '添加图片'],
  uploading: ['Uploading…', '正在上传…'],
  description: ['Description of the image', '图片说明'],
  descriptionHint: ['Read out to those who cannot see it.', '供无法看到图片的读者使用。'],
  foreignImages: [
    'Images from other sites were left out. Save them, then add them as files.',
    '已略去来自其他网站的图片，请先保存到本机再添加。',
  ],
  apply: ['Apply', '确定'],
});
