// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

contract Payroll is ReentrancyGuard {
    using SafeERC20 for IERC20;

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

    function open(address payee, uint128 rate, uint40 start, uint40 stop) external nonReentrant returns (uint256 id) {
        require(payee != address(0) && rate > 0, "params");
        require(start >= block.timestamp && stop > start, "schedule");
        uint256 total = uint256(rate) * (stop - start);
        id = ++streamCount;
        Stream storage s = streams[id];
        s.payer = msg.sender;
        s.payee = payee;
        s.start = start;
        s.stop = stop;
        s.rate = rate;
        s.deposit = uint128(total);
        token.safeTransferFrom(msg.sender, address(this), s.deposit);
        emit Opened(id, msg.sender, payee, s.deposit);
    }

    function streamed(uint256 id) public view returns (uint256) {
        Stream storage s = streams[id];
        if (block.timestamp <= s.start) return 0;
        uint256 upTo = block.timestamp < s.stop ? block.timestamp : s.stop;
        return (upTo - s.start) * s.rate;
    }

    function withdraw(uint256 id, uint256 amount, address to) external nonReentrant {
        Stream storage s = streams[id];
        require(msg.sender == s.payee, "not payee");
        require(s.withdrawn + amount <= streamed(id), "not streamed");
        s.withdrawn += amount;
        token.safeTransfer(to, amount);
    }

    function changePayee(uint256 id, address payee) external {
        require(msg.sender == streams[id].payee && payee != address(0), "denied");
        streams[id].payee = payee;
    }

    function halt(uint256 id) external nonReentrant {
        Stream storage s = streams[id];
        require(msg.sender == s.payer, "not payer");
        require(block.timestamp < s.stop, "ended");
        uint256 owed = streamed(id);
        uint256 refund = s.deposit - owed;
        s.stop = block.timestamp > s.start ? uint40(block.timestamp) : s.start;
        s.deposit = uint128(owed);
        token.safeTransfer(msg.sender, refund);
        emit Stopped(id, refund);
    }
}
