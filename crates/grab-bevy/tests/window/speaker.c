// An ALSA device that can be unplugged. It is there unless the file `unplugged` is in the current folder, and it adds
// what happens to it to `speaker.log`.

#define PIC
#include <alsa/asoundlib.h>
#include <alsa/pcm_external.h>
#include <stdint.h>
#include <sys/timerfd.h>

enum { CHANNELS = 2, RATE = 44100, TICK_NANOSECONDS = 40000000 };

typedef struct {
    snd_pcm_ioplug_t io;
    snd_pcm_uframes_t position;
    int has_sounded;
} Speaker;

static int is_unplugged(void) { return access("unplugged", F_OK) == 0; }

static void note(const char *event) {
    FILE *log = fopen("speaker.log", "a");
    fprintf(log, "%s\n", event);
    fclose(log);
}

static int do_nothing(snd_pcm_ioplug_t *io) { return 0; }

static snd_pcm_sframes_t position(snd_pcm_ioplug_t *io) { return ((Speaker *)io)->position; }

static snd_pcm_sframes_t play(snd_pcm_ioplug_t *io, const snd_pcm_channel_area_t *areas, snd_pcm_uframes_t offset,
                              snd_pcm_uframes_t frames) {
    Speaker *speaker = (Speaker *)io;
    const float *samples = (const float *)areas->addr + offset * CHANNELS;
    for (size_t at = 0; at < frames * CHANNELS && !speaker->has_sounded; at++) {
        if (samples[at] != 0) {
            speaker->has_sounded = 1;
            note("sound");
        }
    }
    speaker->position = (speaker->position + frames) % io->buffer_size;
    return frames;
}

// Like a real device that is gone, this one then answers every poll at once, with an error.
static int poll_events(snd_pcm_ioplug_t *io, struct pollfd *files, unsigned count, unsigned short *events) {
    uint64_t ticks;
    if (is_unplugged()) {
        *events = POLLERR;
    } else {
        *events = read(io->poll_fd, &ticks, sizeof ticks) > 0 ? POLLOUT : 0;
    }
    return 0;
}

static int close_speaker(snd_pcm_ioplug_t *io) {
    if (((Speaker *)io)->has_sounded) {
        note("closed");
    }
    return close(io->poll_fd);
}

static const snd_pcm_ioplug_callback_t CALLBACKS = {
    .start = do_nothing,
    .stop = do_nothing,
    .pointer = position,
    .transfer = play,
    .poll_revents = poll_events,
    .close = close_speaker,
};

SND_PCM_PLUGIN_DEFINE_FUNC(speaker) {
    if (is_unplugged()) {
        return -ENODEV;
    }
    Speaker *speaker = calloc(1, sizeof *speaker);
    snd_pcm_ioplug_t *io = &speaker->io;
    io->version = SND_PCM_IOPLUG_VERSION;
    io->name = "speaker";
    io->callback = &CALLBACKS;
    io->poll_fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK);
    io->poll_events = POLLIN;
    const struct itimerspec ticks = {{0, TICK_NANOSECONDS}, {0, TICK_NANOSECONDS}};
    timerfd_settime(io->poll_fd, 0, &ticks, NULL);
    int error = snd_pcm_ioplug_create(io, name, stream, mode);
    if (error < 0) {
        return error;
    }
    const unsigned layout = SND_PCM_ACCESS_RW_INTERLEAVED;
    const unsigned format = SND_PCM_FORMAT_FLOAT_LE;
    snd_pcm_ioplug_set_param_list(io, SND_PCM_IOPLUG_HW_ACCESS, 1, &layout);
    snd_pcm_ioplug_set_param_list(io, SND_PCM_IOPLUG_HW_FORMAT, 1, &format);
    snd_pcm_ioplug_set_param_minmax(io, SND_PCM_IOPLUG_HW_CHANNELS, CHANNELS, CHANNELS);
    snd_pcm_ioplug_set_param_minmax(io, SND_PCM_IOPLUG_HW_RATE, RATE, RATE);
    snd_pcm_ioplug_set_param_minmax(io, SND_PCM_IOPLUG_HW_PERIOD_BYTES, 1 << 10, 1 << 16);
    snd_pcm_ioplug_set_param_minmax(io, SND_PCM_IOPLUG_HW_PERIODS, 2, 8);
    *pcmp = io->pcm;
    return 0;
}

SND_PCM_PLUGIN_SYMBOL(speaker);
