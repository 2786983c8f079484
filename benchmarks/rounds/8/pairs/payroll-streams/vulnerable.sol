// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev For plain ERC-20 tokens: no transfer fees, rebasing or hooks.
library SafeTransfer {
    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// @notice Prepaid per-second payment streams.
contract Payroll {
    using SafeTransfer for IERC20;

    struct Stream {
        address payer;
        uint40 start;
        uint40 stop;
        address payee;
        uint128 rate;
        uint128 deposit;
        uint256 withdrawn;
    }

    IERC20 public immutable token;
    uint256 public streamCount;
    mapping(uint256 => Stream) public streams;

    event Opened(uint256 indexed id, address indexed payer, address indexed payee, uint128 deposit);
    event Stopped(uint256 indexed id, uint256 refund);

    constructor(IERC20 token_) {
        token = token_;
    }

    function open(address payee, uint128 rate, uint32 duration) external returns (uint256 id) {
        require(payee != address(0) && rate > 0 && duration > 0, "bad stream");
        uint256 cost = uint256(rate) * duration;
        id = ++streamCount;
        Stream storage s = streams[id];
        s.payer = msg.sender;
        s.payee = payee;
        s.start = uint40(block.timestamp);
        s.stop = uint40(block.timestamp) + duration;
        s.rate = rate;
        s.deposit = uint128(cost);
        token.pull(msg.sender, s.deposit);
        emit Opened(id, msg.sender, payee, s.deposit);
    }

    function earned(uint256 id) public view returns (uint256) {
        Stream storage s = streams[id];
        uint256 upTo = block.timestamp < s.stop ? block.timestamp : s.stop;
        return (upTo - s.start) * s.rate;
    }

    function withdraw(uint256 id, address to, uint256 amount) external {
        Stream storage s = streams[id];
        require(msg.sender == s.payee, "not payee");
        require(s.withdrawn + amount <= earned(id), "not earned");
        s.withdrawn += amount;
        token.push(to, amount);
    }

    function assign(uint256 id, address payee) external {
        require(msg.sender == streams[id].payee && payee != address(0), "not allowed");
        streams[id].payee = payee;
    }

    function stop(uint256 id) external {
        Stream storage s = streams[id];
        require(msg.sender == s.payer, "not payer");
        require(block.timestamp < s.stop, "ended");
        s.stop = uint40(block.timestamp);
        uint256 refund = s.deposit - earned(id);
        token.push(s.payer, refund);
        emit Stopped(id, refund);
    }
}
