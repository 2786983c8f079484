// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// @notice Linear payment streams with an optional cliff.
contract PayStream {
    using SafeERC20 for IERC20;

    struct Stream {
        address sender;
        uint40 start;
        uint40 cliff;
        bool cancelable;
        address recipient;
        uint40 end;
        bool cancelled;
        uint256 total;
        uint256 withdrawn;
    }

    IERC20 public immutable token;
    uint256 public nextId = 1;
    mapping(uint256 => Stream) public streams;

    event Created(uint256 indexed id, address indexed sender, address indexed recipient, uint256 total);
    event Withdrawn(uint256 indexed id, address to, uint256 amount);
    event Cancelled(uint256 indexed id, uint256 refund);
    event Reassigned(uint256 indexed id, address recipient);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function create(address recipient, uint256 total, uint40 start, uint40 cliff, uint40 end, bool cancelable)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(recipient != address(0) && recipient != address(this), "bad recipient");
        require(total > 0 && total <= type(uint128).max, "bad amount");
        require(start <= cliff && cliff < end && end > block.timestamp, "bad schedule");
        id = nextId++;
        streams[id] = Stream(msg.sender, start, cliff, cancelable, recipient, end, false, total, 0);
        token.pull(msg.sender, total);
        emit Created(id, msg.sender, recipient, total);
    }

    function withdraw(uint256 id, address to) external nonReentrant returns (uint256 amount) {
        Stream storage s = streams[id];
        require(msg.sender == s.recipient, "not recipient");
        require(to != address(0), "zero address");
        amount = streamed(id) - s.withdrawn;
        s.withdrawn += amount;
        token.safeTransfer(to, amount);
        emit Withdrawn(id, to, amount);
    }

    /// @notice Stops a stream. The recipient keeps what has been earned so far.
    function cancel(uint256 id) external nonReentrant {
        Stream storage s = streams[id];
        require(msg.sender == s.sender, "not sender");
        require(s.cancelable && !s.cancelled, "not cancelable");
        uint256 earned = streamed(id);
        uint256 refund = s.total - earned;
        s.total = earned;
        s.cancelled = true;
        token.safeTransfer(msg.sender, refund);
        emit Cancelled(id, refund);
    }

    function renounce(uint256 id) external {
        require(msg.sender == streams[id].sender, "not sender");
        streams[id].cancelable = false;
    }

    function reassign(uint256 id, address recipient) external {
        require(msg.sender == streams[id].recipient, "not recipient");
        require(recipient != address(0) && recipient != address(this), "bad recipient");
        streams[id].recipient = recipient;
        emit Reassigned(id, recipient);
    }

    function streamed(uint256 id) public view returns (uint256) {
        Stream storage s = streams[id];
        if (s.cancelled || block.timestamp >= s.end) return s.total;
        if (block.timestamp < s.cliff) return 0;
        return s.total * (block.timestamp - s.start) / (s.end - s.start);
    }
}
