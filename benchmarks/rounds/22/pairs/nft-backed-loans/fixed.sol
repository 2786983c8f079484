// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IERC721 {
    function ownerOf(uint256 tokenId) external view returns (address);
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract PawnDesk {
    struct Loan {
        address borrower;
        address lender;
        uint256 tokenId;
        uint256 principal;
        uint256 rateBps;
        uint256 term;
        uint256 dueAt;
        uint256 accruedAt;
        uint256 carriedInterest;
    }

    IERC20 public immutable currency;
    IERC721 public immutable collection;
    uint256 public loanCount;
    mapping(uint256 => Loan) public loans;
    mapping(address => uint256) public credit;

    event Funded(uint256 indexed id, address indexed lender, uint256 rateBps, uint256 dueAt);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 currency_, IERC721 collection_) {
        currency = currency_;
        collection = collection_;
    }

    function request(uint256 tokenId, uint256 principal, uint256 rateBps, uint256 term)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(principal > 0 && rateBps <= 20_000 && term >= 1 days && term <= 365 days, "terms");
        id = ++loanCount;
        loans[id] = Loan(msg.sender, address(0), tokenId, principal, rateBps, term, 0, 0, 0);
        collection.transferFrom(msg.sender, address(this), tokenId);
    }

    function fund(uint256 id) external nonReentrant {
        Loan storage l = loans[id];
        require(l.borrower != address(0) && l.lender == address(0), "state");
        l.lender = msg.sender;
        l.accruedAt = block.timestamp;
        l.dueAt = block.timestamp + l.term;
        credit[l.borrower] += l.principal;
        _pull(currency, msg.sender, l.principal);
        emit Funded(id, msg.sender, l.rateBps, l.dueAt);
    }

    function refinance(uint256 id, uint256 rateBps, uint256 dueAt) external nonReentrant {
        Loan storage l = loans[id];
        require(l.lender != address(0) && block.timestamp <= l.dueAt, "state");
        require(rateBps + 50 <= l.rateBps, "rate");
        require(dueAt >= l.dueAt && dueAt <= block.timestamp + 365 days, "due date");
        uint256 payoff = debtOf(id);
        credit[l.lender] += payoff;
        l.carriedInterest = payoff - l.principal;
        l.accruedAt = block.timestamp;
        l.lender = msg.sender;
        l.rateBps = rateBps;
        l.dueAt = dueAt;
        _pull(currency, msg.sender, payoff);
        emit Funded(id, msg.sender, rateBps, dueAt);
    }

    function redeem(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(msg.sender == l.borrower, "borrower");
        uint256 payoff = debtOf(id);
        delete loans[id];
        if (payoff > 0) {
            credit[l.lender] += payoff;
            _pull(currency, msg.sender, payoff);
        }
        collection.transferFrom(address(this), msg.sender, l.tokenId);
    }

    function foreclose(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(msg.sender == l.lender && block.timestamp > l.dueAt, "not due");
        delete loans[id];
        collection.transferFrom(address(this), msg.sender, l.tokenId);
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _push(currency, msg.sender, amount);
    }

    function debtOf(uint256 id) public view returns (uint256) {
        Loan storage l = loans[id];
        if (l.lender == address(0)) return 0;
        uint256 interest = l.principal * l.rateBps * (block.timestamp - l.accruedAt) / (10_000 * 365 days);
        return l.principal + l.carriedInterest + interest;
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
