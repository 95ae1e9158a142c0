from .canvas import Canvas as Canvas
from .page import template as template
