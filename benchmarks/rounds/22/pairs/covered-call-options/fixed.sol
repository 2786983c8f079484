// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract CallBook {
    enum Status { None, Offered, Sold, Closed }

    struct Option {
        address writer;
        address holder;
        uint64 expiry;
        Status status;
        uint256 amount;
        uint256 strike;
        uint256 premium;
    }

    IERC20 public immutable underlying;
    uint256 public optionCount;
    mapping(uint256 => Option) public options;
    mapping(address => uint256) public proceeds;

    event Written(uint256 indexed id, address indexed writer);
    event Bought(uint256 indexed id, address indexed holder);
    event Exercised(uint256 indexed id);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 underlying_) {
        underlying = underlying_;
    }

    function write(uint256 amount, uint256 strike, uint256 premium, uint64 expiry)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(amount > 0 && strike > 0 && expiry > block.timestamp, "terms");
        id = ++optionCount;
        options[id] = Option(msg.sender, address(0), expiry, Status.Offered, amount, strike, premium);
        _pull(underlying, msg.sender, amount);
        emit Written(id, msg.sender);
    }

    function buy(uint256 id) external payable nonReentrant {
        Option storage o = options[id];
        require(o.status == Status.Offered && block.timestamp < o.expiry, "unavailable");
        require(msg.value == o.premium, "premium");
        o.status = Status.Sold;
        o.holder = msg.sender;
        proceeds[o.writer] += msg.value;
        emit Bought(id, msg.sender);
    }

    function assign(uint256 id, address to) external {
        Option storage o = options[id];
        require(o.status == Status.Sold && o.holder == msg.sender && to != address(0), "holder");
        o.holder = to;
    }

    function exercise(uint256[] calldata ids) external payable nonReentrant {
        require(ids.length > 0, "empty");
        uint256 delivery;
        uint256 due;
        for (uint256 i; i < ids.length; ++i) {
            Option storage o = options[ids[i]];
            require(o.status == Status.Sold && o.holder == msg.sender, "holder");
            require(block.timestamp < o.expiry, "expired");
            due += o.strike;
            o.status = Status.Closed;
            proceeds[o.writer] += o.strike;
            delivery += o.amount;
            emit Exercised(ids[i]);
        }
        require(msg.value == due, "strike");
        _push(underlying, msg.sender, delivery);
    }

    function reclaim(uint256 id) external nonReentrant {
        Option storage o = options[id];
        require(o.writer == msg.sender, "writer");
        require(o.status == Status.Offered || (o.status == Status.Sold && block.timestamp >= o.expiry), "live");
        o.status = Status.Closed;
        _push(underlying, msg.sender, o.amount);
    }

    function withdraw() external nonReentrant {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "payment");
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
