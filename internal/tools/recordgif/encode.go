package main

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"slices"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"lagarena/render"
	"lagarena/render/canvas"
)

const (
	cellWidth, cellHeight = 7, 14
	fontSize, baseline    = 12, 11

	// shadeCount is the number of antialiasing levels. More would smooth the glyphs, and enlarge the file.
	shadeCount = 2
)

// A rasterizer turns cells into pixels of one palette, whose first color is transparent.
type rasterizer struct {
	regular, bold font.Face
	palette       color.Palette
	tiles         map[canvas.Cell][]uint8
}

// encodeAnimation stores of each frame only the cells that differ from the one before.
func encodeAnimation(frames []canvas.Canvas) (*gif.GIF, error) {
	regular, err := newFace(gomono.TTF)
	bold, boldErr := newFace(gomonobold.TTF)
	if err := errors.Join(err, boldErr); err != nil {
		return nil, err
	}
	r := &rasterizer{regular, bold, color.Palette{color.RGBA{}}, map[canvas.Cell][]uint8{}}
	animation, previous := new(gif.GIF), canvas.Canvas{}
	for _, frame := range frames {
		if picture := r.rasterizeChanges(frame, previous); !picture.Rect.Empty() {
			animation.Image = append(animation.Image, picture)
			animation.Delay = append(animation.Delay, 0)
		}
		animation.Delay[len(animation.Delay)-1] += int(frameInterval / (10 * time.Millisecond))
		previous = frame
	}
	for _, picture := range animation.Image {
		picture.Palette = r.palette
	}
	size := animation.Image[0].Rect.Size()
	animation.Config = image.Config{ColorModel: r.palette, Width: size.X, Height: size.Y}
	animation.Disposal = slices.Repeat([]byte{gif.DisposalNone}, len(animation.Image))
	return animation, nil
}

func newFace(file []byte) (font.Face, error) {
	parsed, err := opentype.Parse(file)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: fontSize, DPI: 72, Hinting: font.HintingFull})
}

func (r *rasterizer) rasterizeChanges(frame, previous canvas.Canvas) *image.Paletted {
	w, h := frame.Size()
	picture := image.NewPaletted(image.Rect(0, 0, w*cellWidth, h*cellHeight), nil)
	var changed image.Rectangle
	for y := range h {
		for x, cell := range frame.Row(y) {
			if previous.Row(y) != nil && slices.Equal(r.rasterizeCell(cell), r.rasterizeCell(previous.At(x, y))) {
				continue
			}
			area := image.Rect(0, 0, cellWidth, cellHeight).Add(image.Pt(x*cellWidth, y*cellHeight))
			for line := range cellHeight {
				offset := picture.PixOffset(area.Min.X, area.Min.Y+line)
				copy(picture.Pix[offset:], r.rasterizeCell(cell)[line*cellWidth:][:cellWidth])
			}
			changed = changed.Union(area)
		}
	}
	return picture.SubImage(changed).(*image.Paletted)
}

// rasterizeCell returns a cell's pixels, row by row.
func (r *rasterizer) rasterizeCell(cell canvas.Cell) []uint8 {
	if tile, ok := r.tiles[cell]; ok {
		return tile
	}
	style := cell.Style
	mask := image.NewAlpha(image.Rect(0, 0, cellWidth, cellHeight))
	drawer := font.Drawer{Dst: mask, Src: image.Opaque, Face: r.regular, Dot: fixed.P(0, baseline)}
	if style.Bold {
		drawer.Face = r.bold
	}
	drawer.DrawString(string(cell.Rune()))
	foreground, background := cmp.Or(style.Fg, render.Silver), cmp.Or(style.Bg, render.Background)
	if style.Reverse {
		foreground, background = background, foreground
	}
	for i, coverage := range mask.Pix {
		mask.Pix[i] = r.findPaletteIndex(blendColors(background, foreground, (uint32(coverage)*shadeCount+127)/255))
	}
	r.tiles[cell] = mask.Pix
	return mask.Pix
}

func blendColors(background, foreground canvas.Color, shade uint32) color.RGBA {
	mix := func(from, to uint32) uint8 { return uint8((from*(shadeCount-shade) + to*shade) / shadeCount >> 8) }
	r0, g0, b0, _ := ansi.IndexedColor(background).RGBA()
	r1, g1, b1, _ := ansi.IndexedColor(foreground).RGBA()
	return color.RGBA{mix(r0, r1), mix(g0, g1), mix(b0, b1), 255}
}

// findPaletteIndex adds a color to the palette while there is room, and finds the nearest after that.
func (r *rasterizer) findPaletteIndex(c color.Color) uint8 {
	if len(r.palette) < 256 && !slices.Contains(r.palette, c) {
		r.palette = append(r.palette, c)
	}
	return uint8(r.palette.Index(c))
}
