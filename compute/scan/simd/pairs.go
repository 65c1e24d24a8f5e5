package simd

import "math"

// Rows is the number of series that are compared with a column at once.
const Rows = 4

// Strip holds the results of Rows series against one column.
type Strip [Rows]Real

// Padded rounds a number of nodes up to whole strips.
func Padded(nodes int) int { return (nodes + Rows - 1) / Rows * Rows }

// Products sets out[j][i] to the inner product of row i and column j, in O(len(out) × len(rows)). Rows
// lie one after another, and columns start stride apart. The number of columns must be even.
func Products(out []Strip, rows, columns []Real, stride int) {
	clear(out)
	AddProducts(out, rows, columns, stride)
}

// AddProducts is like Products, but adds to out.
func AddProducts(out []Strip, rows, columns []Real, stride int) {
	addProducts(out[:len(out)&^1], rows, columns[:(len(out)-1)*stride+len(rows)/Rows], stride)
}

func addProductsPlain(out []Strip, rows, columns []Real, stride int) {
	n := len(rows) / Rows
	for j := range out {
		for i := range Rows {
			row, column := rows[i*n:][:n], columns[j*stride:][:n]
			s0, s1, s2, s3 := out[j][i][0], out[j][i][1], out[j][i][2], out[j][i][3]
			for t := range row {
				x, y := &row[t], &column[t]
				s0, s1, s2, s3 = s0+x[0]*y[0], s1+x[1]*y[1], s2+x[2]*y[2], s3+x[3]*y[3]
			}
			out[j][i][0] = s0
			out[j][i][1] = s1
			out[j][i][2] = s2
			out[j][i][3] = s3
		}
	}
}

// Coherences takes rows and columns that lie one after another, each a number of
// runs of complex values, with the real part before the imaginary. It sets
// out[j][i] to the mean over runs of |Σ x·y*|², for x in row i and y in column j. It costs
// O(len(out) × len(rows)).
func Coherences(out []Strip, rows, columns []Real, runs int) {
	coherences(out, rows, columns[:len(out)*len(rows)/Rows], runs, len(rows)/Rows/runs/2, 1/float64(runs))
}

func coherencesPlain(out []Strip, rows, columns []Real, runs, length int, scale float64) {
	for j := range out {
		out[j] = Strip{}
		for i := range Rows {
			for run := range runs {
				xs := rows[(i*runs+run)*2*length:][:2*length]
				ys := columns[(j*runs+run)*2*length:][:2*length]
				var re0, re1, re2, re3, im0, im1, im2, im3 float64
				for t := 1; t < len(xs); t += 2 {
					a, b, c, d := &xs[t-1], &xs[t], &ys[t-1], &ys[t]
					re0, im0 = re0+a[0]*c[0]+b[0]*d[0], im0+b[0]*c[0]-a[0]*d[0]
					re1, im1 = re1+a[1]*c[1]+b[1]*d[1], im1+b[1]*c[1]-a[1]*d[1]
					re2, im2 = re2+a[2]*c[2]+b[2]*d[2], im2+b[2]*c[2]-a[2]*d[2]
					re3, im3 = re3+a[3]*c[3]+b[3]*d[3], im3+b[3]*c[3]-a[3]*d[3]
				}
				sum := &out[j][i]
				sum[0], sum[1] = sum[0]+scale*(re0*re0+im0*im0), sum[1]+scale*(re1*re1+im1*im1)
				sum[2], sum[3] = sum[2]+scale*(re2*re2+im2*im2), sum[3]+scale*(re3*re3+im3*im3)
			}
		}
	}
}

// Alignments takes rows and columns as Coherences does, and sets out[j][i] to the
// mean of |Re(x·y*)|, at the same cost.
func Alignments(out []Strip, rows, columns []Real) {
	length := len(rows) / Rows / 2
	alignments(out, rows, columns[:len(out)*2*length], length, 1/float64(length))
}

func alignmentsPlain(out []Strip, rows, columns []Real, length int, scale float64) {
	for j := range out {
		for i := range Rows {
			x, y := rows[i*2*length:][:2*length], columns[j*2*length:][:2*length]
			for lane := range Width {
				var sum float64
				for t := 1; t < len(x); t += 2 {
					sum += math.Abs(x[t-1][lane]*y[t-1][lane] + x[t][lane]*y[t][lane])
				}
				out[j][i][lane] = sum * scale
			}
		}
	}
}
