"""The options of ECharts pictures, as plain values."""
