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

contract CoveredCallDesk {
    using SafeTransfer for IERC20;

    enum Status {
        None,
        Listed,
        Sold,
        Exercised,
        Closed
    }

    struct Option {
        address writer;
        address holder;
        uint256 size;
        uint256 strike;
        uint256 premium;
        uint256 expiry;
        Status status;
    }
    IERC20 public immutable underlying;
    IERC20 public immutable quote;
    Option[] public options;
    mapping(address => uint256) public proceeds;

    event Written(uint256 indexed id, address indexed writer);

    constructor(IERC20 u, IERC20 q) {
        underlying = u;
        quote = q;
    }

    function write(
        uint256 size,
        uint256 strike,
        uint256 premium,
        uint256 expiry
    ) external returns (uint256 id) {
        require(size > 0 && expiry > block.timestamp, "bad terms");
        underlying.safeTransferFrom(msg.sender, address(this), size);
        id = options.length;
        options.push(Option(msg.sender, address(0), size, strike, premium, expiry, Status.Listed));
        emit Written(id, msg.sender);
    }

    function buy(uint256 id) external {
        Option storage o = options[id];
        require(o.status == Status.Listed && block.timestamp < o.expiry, "unavailable");
        o.status = Status.Sold;
        o.holder = msg.sender;
        quote.safeTransferFrom(msg.sender, address(this), o.premium);
        proceeds[o.writer] += o.premium;
    }

    function exercise(uint256 id) external {
        Option storage o = options[id];
        require(o.holder == msg.sender && o.status == Status.Sold, "not holder");
        require(block.timestamp < o.expiry, "expired");
        o.status = Status.Exercised;
        quote.safeTransferFrom(msg.sender, address(this), o.strike);
        proceeds[o.writer] += o.strike;
        underlying.safeTransfer(msg.sender, o.size);
    }

    function reclaim(uint256 id) external {
        Option storage o = options[id];
        require(o.writer == msg.sender, "not writer");
        require(o.status != Status.Closed, "closed");
        require(o.status == Status.Listed || block.timestamp >= o.expiry, "live");
        o.status = Status.Closed;
        underlying.safeTransfer(msg.sender, o.size);
    }

    function collect() external {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        quote.safeTransfer(msg.sender, amount);
    }
}
