// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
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
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

contract PayrollStreams {
    using SafeTransfer for IERC20;

    struct Stream {
        address payer;
        address payee;
        uint128 rate;
        uint64 start;
        uint64 stop;
        uint256 withdrawn;
    }
    IERC20 public immutable token;
    Stream[] public streams;
    mapping(address => uint256) public owed;

    event Opened(uint256 indexed id, address indexed payer, address indexed payee, uint256 deposit);
    event Stopped(uint256 indexed id, uint256 refund);

    constructor(IERC20 t) {
        token = t;
    }

    function open(address payee, uint128 rate, uint32 duration) external returns (uint256 id) {
        require(payee != address(0) && rate > 0 && duration > 0, "bad stream");
        uint256 deposit;
        uint64 stop;
        unchecked {
            deposit = uint256(rate) * duration;
            stop = uint64(block.timestamp) + duration;
        }
        token.safeTransferFrom(msg.sender, address(this), deposit);
        id = streams.length;
        streams.push(Stream(msg.sender, payee, rate, uint64(block.timestamp), stop, 0));
        emit Opened(id, msg.sender, payee, deposit);
    }

    function available(uint256 id) public view returns (uint256) {
        Stream storage s = streams[id];
        uint256 t = block.timestamp < s.stop ? block.timestamp : s.stop;
        return (t - s.start) * s.rate - s.withdrawn;
    }

    function withdraw(uint256 id, uint256 amount) external {
        Stream storage s = streams[id];
        require(msg.sender == s.payee, "not payee");
        require(amount <= available(id), "too much");
        s.withdrawn += amount;
        token.safeTransfer(msg.sender, amount);
    }

    function halt(uint256 id) external {
        Stream storage s = streams[id];
        require(msg.sender == s.payer || msg.sender == s.payee, "not party");
        require(block.timestamp < s.stop, "ended");
        uint256 refund = (s.stop - block.timestamp) * s.rate;
        s.stop = uint64(block.timestamp);
        owed[s.payer] += refund;
        emit Stopped(id, refund);
    }

    function collect() external {
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        token.safeTransfer(msg.sender, amount);
    }
}
