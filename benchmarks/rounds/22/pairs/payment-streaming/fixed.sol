// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract StreamPay {
    struct Stream {
        address sender;
        address recipient;
        uint64 start;
        uint64 stop;
        uint256 ratePerSecond;
        uint256 withdrawn;
    }

    IERC20 public immutable token;
    uint256 public streamCount;
    mapping(uint256 => Stream) public streams;

    event Opened(uint256 indexed id, address indexed sender, address indexed recipient);
    event Withdrawn(uint256 indexed id, uint256 amount);
    event Stopped(uint256 indexed id, uint256 refund);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function open(address recipient, uint256 ratePerSecond, uint64 start, uint64 stop)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(recipient != address(0) && ratePerSecond > 0, "stream");
        require(start >= block.timestamp && stop > start, "times");
        id = ++streamCount;
        streams[id] = Stream(msg.sender, recipient, start, stop, ratePerSecond, 0);
        _pull(token, msg.sender, ratePerSecond * (stop - start));
        emit Opened(id, msg.sender, recipient);
    }

    function extend(uint256 id, uint64 extraSeconds) external nonReentrant {
        Stream storage s = streams[id];
        require(msg.sender == s.sender && block.timestamp < s.stop, "state");
        s.stop += extraSeconds;
        _pull(token, msg.sender, s.ratePerSecond * extraSeconds);
    }

    function cancel(uint256 id) external nonReentrant {
        Stream storage s = streams[id];
        require(msg.sender == s.sender && block.timestamp < s.stop, "state");
        uint64 cutoff = block.timestamp > s.start ? uint64(block.timestamp) : s.start;
        uint256 refund = s.ratePerSecond * (s.stop - cutoff);
        s.stop = cutoff;
        _push(token, msg.sender, refund);
        emit Stopped(id, refund);
    }

    function withdrawMany(uint256[] calldata ids, address to) external nonReentrant returns (uint256 total) {
        require(to != address(0), "receiver");
        for (uint256 i; i < ids.length; ++i) {
            Stream storage s = streams[ids[i]];
            require(msg.sender == s.recipient, "recipient");
            uint256 amount = available(ids[i]);
            s.withdrawn += amount;
            total += amount;
            emit Withdrawn(ids[i], amount);
        }
        _push(token, to, total);
    }

    function available(uint256 id) public view returns (uint256) {
        Stream storage s = streams[id];
        if (block.timestamp <= s.start) return 0;
        uint256 upTo = block.timestamp < s.stop ? block.timestamp : s.stop;
        return s.ratePerSecond * (upTo - s.start) - s.withdrawn;
    }

    function availableMany(uint256[] calldata ids) public view returns (uint256[] memory amounts) {
        amounts = new uint256[](ids.length);
        for (uint256 i; i < ids.length; ++i) amounts[i] = available(ids[i]);
    }

    function _pull(IERC20 asset, address from, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        _call(asset, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(asset.balanceOf(address(this)) == held + amount, "received");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) _call(asset, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 asset, bytes memory data) private {
        (bool ok, bytes memory ret) = address(asset).call(data);
        require(ok && (ret.length == 0 ? address(asset).code.length > 0 : abi.decode(ret, (bool))), "token");
    }
}
