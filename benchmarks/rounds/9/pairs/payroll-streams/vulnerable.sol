// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer");
    }
}

contract PayrollStreams {
    using SafeTransfer for IERC20;

    struct Stream {
        address payer;
        uint96 deposit;
        address payee;
        uint40 start;
        uint40 stop;
        uint128 rate;
        uint256 withdrawn;
    }

    IERC20 public immutable token;
    uint256 public streamCount;
    mapping(uint256 => Stream) public streams;

    event Created(uint256 indexed id, address indexed payer, address indexed payee, uint256 deposit);
    event Stopped(uint256 indexed id, uint256 refund);

    constructor(IERC20 token_) {
        token = token_;
    }

    function create(address payee, uint128 rate, uint40 start, uint40 stop) external returns (uint256 id) {
        require(payee != address(0) && rate > 0, "input");
        require(start >= block.timestamp && stop > start, "times");
        uint256 total = uint256(rate) * (stop - start);
        uint96 deposit = uint96(total);
        token.safeTransferFrom(msg.sender, address(this), deposit);
        id = ++streamCount;
        streams[id] = Stream(msg.sender, deposit, payee, start, stop, rate, 0);
        emit Created(id, msg.sender, payee, deposit);
    }

    function earned(uint256 id) public view returns (uint256) {
        Stream storage s = streams[id];
        uint256 until = block.timestamp < s.stop ? block.timestamp : s.stop;
        return until > s.start ? (until - s.start) * s.rate : 0;
    }

    function withdraw(uint256 id, uint256 amount, address to) external {
        Stream storage s = streams[id];
        require(msg.sender == s.payee, "not payee");
        require(s.withdrawn + amount <= earned(id), "not earned");
        s.withdrawn += amount;
        token.safeTransfer(to, amount);
    }

    function assign(uint256 id, address payee) external {
        require(msg.sender == streams[id].payee && payee != address(0), "not allowed");
        streams[id].payee = payee;
    }

    function cancel(uint256 id) external {
        Stream storage s = streams[id];
        require(msg.sender == s.payer, "not payer");
        require(block.timestamp < s.stop, "ended");
        uint256 refund = s.deposit - earned(id);
        s.deposit -= uint96(refund);
        s.stop = uint40(block.timestamp);
        token.safeTransfer(msg.sender, refund);
        emit Stopped(id, refund);
    }
}
