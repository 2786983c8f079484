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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @notice Physically settled covered calls, exercisable at any time before expiry.
contract CoveredCalls is ReentrancyGuard {
    using SafeERC20 for IERC20;

    enum Status { None, Offered, Active, Exercised, Closed }

    struct Option {
        address writer;
        address holder;
        uint256 amount;
        uint256 strikeCost;
        uint256 premium;
        uint256 expiry;
        Status status;
    }

    IERC20 public immutable underlying;
    IERC20 public immutable quote;
    uint256 public count;
    mapping(uint256 => Option) public options;
    mapping(uint256 => address) public approved;
    mapping(address => uint256) public proceeds;

    constructor(IERC20 underlying_, IERC20 quote_) {
        underlying = underlying_;
        quote = quote_;
    }

    function write(uint256 amount, uint256 strikeCost, uint256 premium, uint256 expiry)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(amount > 0 && strikeCost > 0 && expiry > block.timestamp, "bad terms");
        id = ++count;
        options[id] = Option(msg.sender, address(0), amount, strikeCost, premium, expiry, Status.Offered);
        underlying.safeTransferFrom(msg.sender, address(this), amount);
    }

    function buy(uint256 id) external nonReentrant {
        Option storage o = options[id];
        require(o.status == Status.Offered && block.timestamp < o.expiry, "not offered");
        o.status = Status.Active;
        o.holder = msg.sender;
        proceeds[o.writer] += o.premium;
        quote.safeTransferFrom(msg.sender, address(this), o.premium);
    }

    function approve(uint256 id, address spender) external {
        require(msg.sender == options[id].holder, "not holder");
        approved[id] = spender;
    }

    function transferOption(uint256 id, address to) external {
        Option storage o = options[id];
        require(o.status == Status.Active && to != address(0), "not transferable");
        require(msg.sender == o.holder || msg.sender == approved[id], "not authorized");
        delete approved[id];
        o.holder = to;
    }

    function exercise(uint256 id) external nonReentrant {
        Option storage o = options[id];
        require(o.status == Status.Active && block.timestamp < o.expiry, "not exercisable");
        require(msg.sender == o.holder, "not holder");
        o.status = Status.Exercised;
        proceeds[o.writer] += o.strikeCost;
        quote.safeTransferFrom(msg.sender, address(this), o.strikeCost);
        underlying.safeTransfer(msg.sender, o.amount);
    }

    function reclaim(uint256 id) external nonReentrant {
        Option storage o = options[id];
        require(msg.sender == o.writer, "not writer");
        require(o.status == Status.Offered || (o.status == Status.Active && block.timestamp >= o.expiry), "in use");
        o.status = Status.Closed;
        underlying.safeTransfer(msg.sender, o.amount);
    }

    function collect() external nonReentrant {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        quote.safeTransfer(msg.sender, amount);
    }
}
